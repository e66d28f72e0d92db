// The dialogs that start a new shoe, and that change the present shoe's name or decks.

import { askToConfirm } from "../../components/dialog.js";
import { field, numberBoxFor, textBoxFor } from "../../components/fields.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { reopenScreen } from "../../lib/navigation.js";
import { UserError } from "../../lib/user-errors.js";
import { describeShoe, requireSaved, startShoe } from "./score-state.js";

/** @import { ScoreState } from "./score-state.js" */

/** @typedef {{ name: string, decks: string }} Typed */

/** @param {Typed} typed */
function shoeFields(typed) {
  return [
    field(_("Name (optional)"), textBoxFor(typed, "name")),
    field(_("Decks"), numberBoxFor(typed, "decks", { inputmode: "numeric" })),
  ];
}

/** @param {Typed} typed */
function detailsOf({ name, decks }) {
  if (!/^\d+$/.test(decks.trim())) throw new UserError(_("Give the decks as a whole number."));
  return { name, decks: Number(decks) };
}

/** @param {ScoreState} state */
export function askForNewShoe(state) {
  const typed = { name: "", decks: String(state.scorecard.decks) };
  const note = h("p", {}, _("The present shoe is kept, under All shoes."));
  askToConfirm(_("New shoe"), [note, ...shoeFields(typed)], _("Start"), async () => {
    await requireSaved(state);
    await startShoe(detailsOf(typed));
    reopenScreen();
  });
}

/** @param {ScoreState} state */
export function askForName(state) {
  const typed = { name: state.scorecard.name, decks: String(state.scorecard.decks) };
  askToConfirm(_("This shoe"), shoeFields(typed), _("Save"), () =>
    describeShoe(state, detailsOf(typed)),
  );
}
