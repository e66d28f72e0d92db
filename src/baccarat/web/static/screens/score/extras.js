// The controls for the optional part of a result: each hand's pair and total.

import { button } from "../../components/button.js";
import { select } from "../../components/fields.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { sideName, SIDES } from "../../lib/sides.js";

/** @import { Extras } from "./score-state.js" */

const TOTALS = [..."0123456789"];
/** These are the marks that `baccarat score` reads for a pair. */
const PAIR_KEYS = { player: ".", banker: "'" };

/**
 * @param {{ extras: Extras }} state
 * @param {Side} side
 */
function handExtras(state, side) {
  const [pairKey, totalKey] = /** @type {const} */ ([`${side}_pair`, `${side}_total`]);
  const toggle = () => {
    state.extras[pairKey] = !state.extras[pairKey];
    show();
  };
  const pair = button(_("Pair"), toggle, {
    "aria-label": `${sideName(side)}: ${_("Pair")}`,
    "aria-keyshortcuts": PAIR_KEYS[side],
  });
  const onchange = () => (state.extras[totalKey] = total.value ? Number(total.value) : null);
  /** @type {[string, string][]} */
  const options = TOTALS.map((digit) => [digit, digit]);
  /** @type {HTMLSelectElement} */
  const total = select([["", _("Total")], ...options], "", {
    "aria-label": `${sideName(side)}: ${_("Total")}`,
    onchange,
  });
  function show() {
    pair.ariaPressed = String(state.extras[pairKey]);
    const chosen = String(state.extras[totalKey] ?? "");
    // Setting the value would disturb a menu that is open while an earlier press is answered.
    if (total.value !== chosen) total.value = chosen;
  }
  return { element: h("div", { class: side }, pair, total), show };
}

/** @param {{ extras: Extras }} state */
export function extrasView(state) {
  const hands = SIDES.map((side) => handExtras(state, side));
  return {
    element: h(
      "div",
      { class: "result-extras" },
      hands.map((hand) => hand.element),
    ),
    show: () => hands.forEach((hand) => hand.show()),
  };
}
