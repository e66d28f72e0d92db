// The panel of the checkable shoe (see docs/checkable-shoe.md). The order of the cards comes from
// the server's secret and the user's seed. The server shows a hash of its secret, called the
// commitment, before the shoe starts, and reveals the secret when the shoe ends.

import { button } from "../../components/button.js";
import { cardFace } from "../../components/card.js";
import { askToConfirm } from "../../components/dialog.js";
import { field, form, textBoxFor } from "../../components/fields.js";
import { panel } from "../../components/panel.js";
import { fill, h, refill } from "../../lib/dom.js";
import { download } from "../../lib/downloads.js";
import { _ } from "../../lib/i18n.js";
import { serverless } from "../../lib/site.js";
import { whenNew } from "../../lib/state.js";
import { endShoe, shuffleWithOwnSeed } from "./dealing.js";
import { shoeNotes } from "./saved-state.js";
import { phaseOf, visibleSnapshot } from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/** @param {string} text */
function shellQuote(text) {
  return /^[\w.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * Build the form that downloads an ended shoe's record, and shows the command that verifies it.
 * @param {TableState} state
 * @param {number} latest The number of the shoe that ended last.
 */
function recordForm(state, latest) {
  const command = h("code", { class: "hash command" });
  const number = () => Number(state.recordNumber) || latest;
  const showCommand = () => {
    const [noted, seed] = [
      shoeNotes(state, "noted")[number()],
      shoeNotes(state, "seeds")[number()],
    ];
    const options = [noted && ` --commitment ${noted}`, seed && ` --seed=${shellQuote(seed)}`];
    fill(command, `baccarat verify shoe-${number()}.json`, options);
  };
  const limits = { type: "number", min: 1, max: latest, placeholder: latest };
  const box = textBoxFor(state, "recordNumber", { ...limits, "data-key": "shoe" }, showCommand);
  const save = () =>
    download(`/table/shoes/${number()}/record`, state.token, `shoe-${number()}.json`);
  showCommand();
  return [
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
function burnLine({ burn_card: card, burned }) {
  const burn = card && { card: cardFace(card), count: (burned ?? 1) - 1 };
  return burn && _("The burn card is {card}. Burned after it: {count}.", burn);
}

/** @param {Api.Shoe} shoe */
function shoeFacts(shoe) {
  const { number, commitment, seed, secret } = shoe;
  const fact = (/** @type {string} */ name, /** @type {string | null} */ value, waiting = "") => [
    h("dt", {}, name),
    h("dd", {}, value === null ? waiting : h("code", { class: "hash" }, value)),
  ];
  return [
    h(
      "dl",
      { class: "facts" },
      fact(_("Commitment of shoe {number}", { number }), commitment),
      fact(_("Your seed"), seed, _("A random one is sent with the first deal.")),
      fact(
        _("The server's secret"),
        secret,
        shoe.ended_by
          ? _("It stayed where this shoe was dealt.")
          : _("Hidden until the shoe ends."),
      ),
    ),
    shoe.burn_card && h("p", { class: "small" }, burnLine(shoe)),
  ];
}

/** @param {TableState} state */
function seedForm(state) {
  const box = textBoxFor(state, "seed", { required: true, maxlength: 100, "data-key": "seed" });
  return form(
    () => shuffleWithOwnSeed(state),
    { class: "row grow" },
    field(_("Or give your own seed"), box),
    h("button", { class: "button" }, _("Shuffle")),
  );
}

/** @param {TableState} state */
function askToEnd(state) {
  if (phaseOf(state) !== "betting") return;
  const warning = _(
    "Its secret is revealed, so that you can check it, and a new shoe is prepared. The roads start again.",
  );
  askToConfirm(_("End this shoe now?"), [h("p", {}, warning)], _("End the shoe"), () =>
    endShoe(state),
  );
}

/**
 * Build the static site's simpler panel. The cards are shuffled on the user's own device there, so
 * a commitment would prove nothing.
 * @param {TableState} state
 */
function plainShoePanel(state) {
  const burned = h("p");
  const mayEnd = () => phaseOf(state) === "betting" && visibleSnapshot(state).next.seed !== null;
  const warning = h("p", {}, _("A new shoe is shuffled, and the roads start again."));
  const end = button(
    _("End the shoe"),
    () =>
      mayEnd() &&
      askToConfirm(_("End this shoe now?"), [warning], _("End the shoe"), () => endShoe(state)),
  );
  const about = h("p", { class: "small" }, _("The cards are shuffled on this device."));
  return {
    element: panel(_("Shoe"), "shoe", h("div", {}, about, burned, end)),
    show() {
      fill(burned, burnLine(visibleSnapshot(state).next));
      end.ariaDisabled = String(!mayEnd());
    },
  };
}

/** @param {TableState} state */
export function shoePanel(state) {
  if (serverless) return plainShoePanel(state);
  const content = h("div");
  const end = button(_("End this shoe and reveal its secret"), () => askToEnd(state));
  const about = _(
    "The order of the cards comes from the server's secret and your seed, so neither side can choose it. The commitment is fixed first, and once the secret is out it proves that no card was changed.",
  );
  const showShoes = whenNew(() => {
    const { next, ended } = visibleSnapshot(state);
    refill(
      content,
      h("p", { class: "small" }, about),
      shoeFacts(next),
      next.seed === null ? seedForm(state) : end,
      ended && [
        h("h3", {}, _("Check an ended shoe")),
        ...shoeFacts(ended),
        ...recordForm(state, ended.number),
      ],
    );
  });
  return {
    element: panel(_("The checkable shoe"), "shoe", content),
    show() {
      const { commitment, seed } = visibleSnapshot(state).next;
      end.ariaDisabled = String(phaseOf(state) !== "betting");
      showShoes(`${commitment} ${seed}`);
    },
  };
}
