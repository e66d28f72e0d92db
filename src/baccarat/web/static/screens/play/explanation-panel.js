// The "What happened, and why" panel. It explains the displayed coup card by card, above Banker's
// drawing chart. Before the first coup it says how to play.

import { chartView } from "../../components/chart.js";
import { notesList } from "../../components/explanation.js";
import { fill, h } from "../../lib/dom.js";
import { handLink } from "../../lib/hand-link.js";
import { _ } from "../../lib/i18n.js";
import { whenNew } from "../../lib/state.js";
import { tableDealingLike } from "../../lib/study-table.js";
import { currentFrame, displayedCoup } from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/** @param {TableState} state */
function explanation(state) {
  const [coup, frame] = [displayedCoup(state)?.coup, currentFrame(state)];
  if (frame && coup) return [notesList(frame, coup.bets)];
  if (coup) return [h("p", { class: "intro" }, _("Each card is explained once it is face up."))];
  const sentences = [
    _("Two hands are dealt, Player and Banker. Bet on the one that ends closer to 9, and you win."),
    _("Press Player, Banker or Tie to bet on it, then press Deal."),
    _("Every card is explained here. It is play money only."),
    ...state.table.rules.differences,
  ];
  const rules = state.table.rules.description
    .filter((sentence) => !sentences.includes(sentence))
    .map((sentence) => h("p", {}, sentence));
  return [
    ...sentences.map((sentence) => h("p", { class: "intro" }, sentence)),
    h(
      "details",
      { class: "house-rules" },
      h("summary", {}, _("This table's shoe and limits")),
      rules,
    ),
  ];
}

/**
 * @param {TableState} state
 * @param {Api.Rules} rules
 */
export function explanationPanel(state, rules) {
  const explainedAt = tableDealingLike(rules, state.table.rules);
  const title = _("What happened, and why");
  const chart = chartView(state.table.rules.drawing);
  const notes = h("div", { class: "told" });
  const box = h(
    "div",
    {
      class: "notes-box",
      tabindex: 0,
      role: "group",
      "aria-label": _("Explanation"),
    },
    notes,
    chart.element,
  );
  const link = h("a", { class: "small" }, _("Link to this coup"));
  const heading = h("div", { class: "why-title" }, h("h2", {}, title), link);
  // Scroll to the latest notes, but not so far that the payouts push the last rule out of view.
  // After a multiplied win, its working is what must stay in view.
  const scroll = () => {
    const kept =
      notes.querySelector(".multiplied") ?? [...notes.querySelectorAll(".rule-note")].at(-1);
    const most = kept instanceof HTMLElement ? kept.offsetTop - box.offsetTop : Infinity;
    box.scrollTop = currentFrame(state) ? Math.min(box.scrollHeight, most) : 0;
  };
  new ResizeObserver(scroll).observe(box);
  const explain = whenNew(() => {
    fill(notes, explanation(state));
    scroll();
  });
  return {
    element: h("section", { class: "panel why", "aria-label": title }, heading, box),
    show() {
      const frame = currentFrame(state);
      const displayed = displayedCoup(state);
      chart.light(frame?.chart_cell);
      explain(`${displayed?.coup.serial} ${displayed?.shown}`);
      link.hidden = !(frame?.winner && explainedAt);
      if (displayed && explainedAt)
        link.href = handLink(displayed.coup.cards.slice(0, displayed.shown), explainedAt, rules);
    },
  };
}
