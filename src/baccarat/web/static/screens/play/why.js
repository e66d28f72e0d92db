// What happened, and why.

import { chartView } from "../../components/chart.js";
import { notesList } from "../../components/explanation.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { whenNew } from "../../lib/state.js";
import { frameOf, phaseOf } from "./sitting.js";

/** @import { Sitting } from "./sitting.js" */

/** @param {Sitting} sitting */
function explanation(sitting) {
  const { coup, table } = sitting;
  const frame = frameOf(sitting);
  if (frame && coup) return [notesList(frame, coup.bets)];
  const sentences =
    phaseOf(sitting) === "sealed"
      ? [
          _(
            "Baccarat is a bet on which of two hands, Player or Banker, ends closer to 9. It is play money only.",
          ),
          _(
            "The server has already fixed a secret for this shoe, and shows its fingerprint: the commitment.",
          ),
          _(
            "The order of the cards comes from that secret and your seed together, so neither side can choose it. When the shoe ends, the secret is revealed and you can check every card.",
          ),
        ]
      : [
          _(
            "Choose a chip and press a bet to place it, or just watch a coup. Every card is explained here, and the explanation stays until the next coup.",
          ),
          ...table.rules.description,
        ];
  return sentences.map((sentence) => h("p", { class: "intro" }, sentence));
}

/**
 * @param {Sitting} sitting
 * @param {Api.Rules} rules
 */
export function whyPanel(sitting, rules) {
  const title = _("What happened, and why");
  const chart = chartView(rules);
  const notes = h("div", {
    class: "notes-box",
    tabindex: 0,
    role: "group",
    "aria-label": _("Explanation"),
  });
  const link = h("a", { class: "small" }, _("Link to this coup"));
  const heading = h("div", { class: "why-title" }, h("h2", {}, title), link);
  new ResizeObserver(() => frameOf(sitting) && notes.scrollTo({ top: notes.scrollHeight })).observe(
    notes,
  );
  const explain = whenNew(() => {
    fill(notes, explanation(sitting));
    notes.scrollTop = frameOf(sitting) ? notes.scrollHeight : 0;
  });
  return {
    element: h(
      "section",
      { class: "panel why", "aria-label": title },
      heading,
      notes,
      chart.element,
    ),
    show() {
      const frame = frameOf(sitting);
      explain(frame ?? phaseOf(sitting));
      chart.light(frame?.chart_cell);
      link.hidden = !frame?.winner;
      link.href = `#/hand/${sitting.coup?.cards.slice(0, sitting.shown).join("-")}`;
    },
  };
}
