// Shows why Banker's chart is as it is: what drawing and standing are worth in the chosen cell, and
// a summary of the whole chart.

import { fieldError } from "../../components/field-error.js";
import { figures } from "../../components/figures.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { _, number, prose } from "../../lib/i18n.js";
import { newRequestState, trackRequest } from "../../lib/request-state.js";
import { watch } from "../../lib/state.js";
import { paragraphs } from "./lesson.js";

/** @import { RequestState } from "../../lib/request-state.js" */

/** @typedef {RequestState & { cell: Api.ChartCell, answer: Api.Why | null }} Reasons */

/**
 * @param {Api.ChartCell} cell
 * @returns {Reasons}
 */
export function newReasons(cell) {
  return { ...newRequestState(), cell, answer: null };
}

/**
 * @param {Reasons} reasons
 * @param {Api.TableRules} table
 */
export function fetchReasons(reasons, table) {
  const request = api("GET", `/rules/why?${new URLSearchParams({ table: table.name })}`);
  return trackRequest(reasons, request, (answer) => (reasons.answer = answer));
}

/** @param {Api.ExplainedChoice} choice */
function choiceView({ banker_total: total, draw, stand, intuition, verdict, is_exception }) {
  const worth = (/** @type {number} */ value) => (value > 0 ? "+" : "") + number(value, 4);
  return [
    figures(
      [_("Banker has {total}", { total }), _("If it draws"), _("If it stands")],
      [[_("Average result"), worth(draw), worth(stand)]],
    ),
    h("p", {}, prose([intuition, is_exception ? `${verdict} *` : verdict])),
  ];
}

/**
 * @param {Reasons} reasons
 * @param {(cells: Api.ChartCell[]) => void} markExceptions
 */
export function reasonsView(reasons, markExceptions) {
  const worth = h("div", { class: "worth", role: "status" });
  const [summary, errorLine] = [h("div", { class: "why-summary" }), fieldError()];
  watch(reasons, () => {
    const { cell, answer } = reasons;
    const choices = answer?.why ?? [];
    const chosen = choices.find(
      (choice) => choice.banker_total === cell.banker && choice.third === cell.third,
    );
    fill(
      worth,
      chosen
        ? choiceView(chosen)
        : answer && paragraphs(_("This cell cannot occur at this table.")),
    );
    fill(summary, paragraphs(...(answer?.summary ?? [])));
    fill(errorLine, reasons.errorMessage);
    markExceptions(
      choices
        .filter((choice) => choice.is_exception)
        .map(({ banker_total: banker, third }) => ({ banker, third })),
    );
  });
  return { worth, summary: [summary, errorLine] };
}
