// The panel with the exact odds of the next coup, given the cards that the user has seen.

import { fill, h } from "../lib/dom.js";
import { _, number, percent } from "../lib/i18n.js";
import { whenNew } from "../lib/state.js";
import { figures } from "./figures.js";
import { panel } from "./panel.js";

/** @param {Api.Odds} odds */
function oddsFigures({ counts, bets }) {
  const unseen = counts.reduce((total, count) => total + count);
  const rows = Object.values(bets).map((bet) => [
    bet.title,
    percent(bet.hit_rate),
    percent(bet.house_edge),
  ]);
  const values = counts.map((count, value) => h("div", {}, h("dt", {}, value), h("dd", {}, count)));
  return [
    h(
      "p",
      { class: "small" },
      _("Exact, for the {count} cards that you have not seen.", { count: number(unseen) }),
    ),
    figures([_("Bet"), _("Chance to win"), _("House edge")], rows),
    h("h3", {}, _("Unseen cards by value")),
    h("dl", { class: "counts" }, values),
  ];
}

export function oddsPanel() {
  const content = h("div");
  // The last figures stay until the new ones come, so that the page does not jump.
  const show = whenNew((/** @type {Api.Odds | null} */ odds) => {
    content.ariaBusy = String(!odds);
    if (odds) fill(content, oddsFigures(odds));
  });
  return { element: panel(_("Odds of the next coup"), "odds", content), show };
}
