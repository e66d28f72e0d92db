// The shoe's commitment, and the records of ended shoes.

import { button } from "../../components/button.js";
import { ask } from "../../components/dialog.js";
import { field, form, textBoxFor } from "../../components/fields.js";
import { panel } from "../../components/panel.js";
import { fill, h, refill } from "../../lib/dom.js";
import { download } from "../../lib/downloads.js";
import { _ } from "../../lib/i18n.js";
import { whenNew } from "../../lib/state.js";
import { endShoe } from "./dealing.js";
import { notedCommitments } from "./memory.js";
import { lastEndedShoe, phaseOf } from "./sitting.js";

/** @import { Sitting } from "./sitting.js" */

/**
 * @param {Sitting} sitting
 * @param {number} ended
 */
function recordForm(sitting, ended) {
  const command = h("code", { class: "hash" });
  const fileName = () => `shoe-${sitting.recordNumber}.json`;
  const showCommand = () => {
    const noted = notedCommitments(sitting)[sitting.recordNumber];
    fill(command, `baccarat verify ${fileName()}`, noted && ` --commitment ${noted}`);
  };
  const limits = { type: "number", min: 1, max: ended, required: true };
  const box = textBoxFor(sitting, "recordNumber", { ...limits, "data-key": "shoe" }, showCommand);
  const save = () =>
    download(`/table/shoes/${box.valueAsNumber}/record`, sitting.token, fileName());
  showCommand();
  return [
    h("h3", {}, _("Check an ended shoe")),
    form(
      save,
      { class: "row" },
      field(_("Shoe"), box),
      h("button", { class: "button", "data-key": "record" }, _("Download record")),
    ),
    h("p", {}, command),
  ];
}

/** @param {Api.Shoe} shoe */
function shoeFacts(shoe) {
  const fact = (/** @type {string} */ name, /** @type {string | null} */ value, waiting = "") => [
    h("dt", {}, name),
    h("dd", {}, value === null ? waiting : h("code", { class: "hash" }, value)),
  ];
  return [
    h(
      "dl",
      { class: "facts" },
      fact(_("Commitment of shoe {number}", { number: shoe.number }), shoe.commitment),
      fact(_("Your seed"), shoe.seed, _("Not given yet.")),
      fact(_("The server's secret"), shoe.secret, _("Hidden until the shoe ends.")),
    ),
    h(
      "p",
      { class: "small" },
      _(
        "The commitment was fixed before you gave your seed. Once the secret is out, it proves that no card was changed.",
      ),
    ),
  ];
}

/** @param {Sitting} sitting */
function askToEnd(sitting) {
  if (phaseOf(sitting) !== "betting") return;
  const warning = _(
    "Its secret is revealed, so that you can check it, and a new shoe is sealed. The roads start again.",
  );
  ask(_("End this shoe now?"), [h("p", {}, warning)], _("End the shoe"), () => endShoe(sitting));
}

/** @param {Sitting} sitting */
export function shoePanel(sitting) {
  const content = h("div");
  const end = button(_("End this shoe and reveal its secret"), () => askToEnd(sitting));
  const showShoe = whenNew((/** @type {Api.Shoe} */ shoe) => {
    const [inPlay, ended] = [shoe.seed !== null && !shoe.ended_by, lastEndedShoe(shoe)];
    refill(content, shoeFacts(shoe), inPlay && end, ended > 0 && recordForm(sitting, ended));
  });
  return {
    element: panel(_("The checkable shoe"), "shoe", content),
    show() {
      end.ariaDisabled = String(phaseOf(sitting) !== "betting");
      if (sitting.seen) showShoe(sitting.seen.shoe);
    },
  };
}
