// The exact odds of the next coup.

import { complaintLine, latest } from "../../components/complaint.js";
import { figures } from "../../components/figures.js";
import { panel } from "../../components/panel.js";
import { fill, h } from "../../lib/dom.js";
import { _, number, percent } from "../../lib/i18n.js";

/** @param {import("./sitting.js").Sitting} sitting */
export function oddsPanel(sitting) {
  const [content, complaint] = [h("div"), complaintLine()];
  const show = latest((/** @type {Api.Odds} */ odds) => {
    const unseen = odds.counts.reduce((total, count) => total + count);
    const rows = Object.values(odds.bets).map((bet) => [
      bet.title,
      percent(bet.hit_rate),
      percent(bet.house_edge),
    ]);
    const values = odds.counts.map((count, value) =>
      h("div", {}, h("dt", {}, value), h("dd", {}, count)),
    );
    fill(
      content,
      h(
        "p",
        { class: "small" },
        _("Exact, for the {count} cards that you have not seen.", { count: number(unseen) }),
      ),
      figures([_("Bet"), _("Chance to win"), _("House edge")], rows),
      h("h3", {}, _("Unseen cards by value")),
      h("dl", { class: "counts" }, values),
    );
  }, complaint);
  return {
    element: panel(_("Odds of the next coup"), "odds", content, complaint),
    show: (/** @type {Api.Shoe} */ shoe) =>
      show(sitting.call("GET", `/shoes/${shoe.number}/odds?coups=${shoe.coups}`)),
  };
}
