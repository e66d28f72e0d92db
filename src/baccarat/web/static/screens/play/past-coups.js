// Past coups, to replay or download.

import { button } from "../../components/button.js";
import { cardFace } from "../../components/card.js";
import { figures } from "../../components/figures.js";
import { panel } from "../../components/panel.js";
import { h, refill } from "../../lib/dom.js";
import { download } from "../../lib/downloads.js";
import { _ } from "../../lib/i18n.js";
import { signed } from "../../lib/money.js";
import { sideName, SIDES } from "../../lib/sides.js";
import { PAGE } from "./sitting.js";

/**
 * @param {import("./sitting.js").Sitting} sitting
 * @param {(serial: number) => unknown} replay
 */
export function historyPanel(sitting, replay) {
  const content = h("div");
  let newest = 0;

  /** @param {Api.PastCoup} coup */
  function row(coup) {
    const winner = coup.winner ?? "tie";
    const cards = SIDES.map((side) => coup[side].cards.map(cardFace).join(" ")).join(" · ");
    const result = `${sideName(winner)} ${[coup.player.total, coup.banker.total].sort().reverse().join("–")}`;
    const label = _("Replay shoe {shoe}, coup {coup}", { shoe: coup.shoe, coup: coup.number });
    return [
      `${coup.shoe}·${coup.number}`,
      [h("b", { class: winner }, result), h("span", { class: "small" }, cards)],
      coup.bets.length ? signed(coup.net) : "–",
      button(_("Replay"), () => replay(coup.serial), {
        class: "button slim",
        "aria-label": label,
        "data-key": `replay-${coup.serial}`,
      }),
    ];
  }

  /** @type {(coups: Api.PastCoup[]) => void} */
  function list(coups) {
    if (!coups.length)
      return refill(
        content,
        h(
          "p",
          { class: "small" },
          _("No coups yet. They will be listed here, to replay or download."),
        ),
      );
    const top = coups[0].serial;
    const turn = (
      /** @type {string} */ label,
      /** @type {number} */ until,
      /** @type {boolean} */ possible,
    ) =>
      button(
        label,
        async () =>
          possible &&
          list((await sitting.call("GET", `/coups?limit=${PAGE}&until=${until}`)).coups),
        {
          "aria-disabled": !possible,
          "data-key": label,
        },
      );
    const save = () => download("/table/history.csv", sitting.token, "baccarat-history.csv");
    return refill(
      content,
      figures([_("Coup"), _("Result"), _("Net"), _("Replay")], coups.map(row)),
      h(
        "div",
        { class: "row" },
        newest > PAGE && [
          turn(_("Newer"), Math.min(top + PAGE, newest), top < newest),
          turn(_("Older"), top - PAGE, top > PAGE),
        ],
        button(_("Download history"), save, { "data-key": "download" }),
      ),
    );
  }
  return {
    element: panel(_("Past coups"), "history", content),
    /** @param {Api.PastCoup[]} coups */
    show(coups) {
      newest = coups[0]?.serial ?? 0;
      list(coups);
    },
  };
}
