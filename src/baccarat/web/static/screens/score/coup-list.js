// The panel that lists a shoe's coups, newest first. Pressing one lets the user change it.

import { button } from "../../components/button.js";
import { panel } from "../../components/panel.js";
import { fill, h } from "../../lib/dom.js";
import { download } from "../../lib/downloads.js";
import { _ } from "../../lib/i18n.js";
import { sideName, SIDES } from "../../lib/sides.js";
import { askToChangeCoup } from "./coup-dialog.js";
import { requireSaved } from "./score-state.js";
import { cardsText } from "./score-words.js";

/** @import { ScoreState } from "./score-state.js" */

/**
 * Return a line for each hand of which something is known, and one for a misdeal.
 * @param {Api.Entry} coup
 */
function details(coup) {
  const hand = (/** @type {Side} */ side) => {
    const [cards, total] = [coup[`${side}_cards`], coup[`${side}_total`]];
    const facts = [
      cards.length ? `${cardsText(cards)} = ${total}` : String(total ?? ""),
      coup[`${side}_pair`] && _("Pair"),
    ].filter(Boolean);
    return (
      facts.length > 0 && h("span", { class: "small" }, `${sideName(side)}: ${facts.join(" · ")} `)
    );
  };
  return [...SIDES.map(hand), coup.misdeal && h("b", { class: "misdeal" }, _("Misdeal"))];
}

/** @param {ScoreState} state */
export function coupList(state) {
  /**
   * The buttons are reused, so that one can take the focus back when its dialog closes.
   * @type {HTMLElement[]}
   */
  const buttons = [];
  /** @type {(coup: Api.Entry, index: number) => void} */
  function showCoup(coup, index) {
    const number = index + 1;
    if (!buttons[index]) {
      buttons.push(button([], () => askToChangeCoup(state, number)));
      list.prepend(h("li", {}, buttons[index]));
    }
    const heading = h("b", { class: coup.winner }, `${number} · ${sideName(coup.winner)} `);
    fill(buttons[index], heading, details(coup));
  }
  const save = async () => {
    await requireSaved(state);
    await download("/scorecard/history.csv", state.token, "scorecard.csv");
  };
  const list = h("ol");
  const element = panel(
    _("Past coups"),
    "scored-coups",
    h("p", { class: "small" }, _("Press a coup to correct it, remove it or insert one before it.")),
    list,
    button(_("Download history"), save),
  );
  return {
    element,
    /** @param {Api.Scorecard} scorecard */
    show({ coups }) {
      element.hidden = !coups.length;
      for (const extra of buttons.splice(coups.length)) extra.parentElement?.remove();
      coups.forEach(showCoup);
    },
  };
}
