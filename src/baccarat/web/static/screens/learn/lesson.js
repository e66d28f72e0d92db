// What the lessons share, mainly the example: a coup that the server deals and explains.

import { exampleView } from "../../components/example.js";
import { newSentences } from "../../components/explanation.js";
import { fieldError } from "../../components/field-error.js";
import { announce } from "../../lib/announcer.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { newRequestState, trackRequest } from "../../lib/request-state.js";
import { watch } from "../../lib/state.js";

/** @import { RequestState } from "../../lib/request-state.js" */

/** @typedef {Visit & { table: Api.TableRules }} LessonVisit */
/** @typedef {RequestState & { coup: Api.ExplainedCoup | null }} Example */

/**
 * Have the server explain a coup at a table. With no cards in `request`, it deals a new one.
 * @type {(table: Api.TableRules, request?: object) => Promise<Api.ExplainedCoup>}
 */
export const explainAt = (table, request) =>
  api("POST", "/explain", { ...request, table: table.name });

/**
 * Return the part of a request that names a coup, with the multipliers that were drawn for it.
 * @param {Api.ExplainedCoup} coup
 */
export function sameCoup({ cards, multipliers }) {
  const drawn = multipliers && Object.entries(multipliers).map((pair) => pair.join("="));
  return { cards: cards.join(" "), multipliers: drawn?.join(",") };
}

/** @returns {Example} */
export function newExample() {
  return { ...newRequestState(), coup: null };
}

/**
 * @param {Example} example
 * @param {Promise<Api.ExplainedCoup>} request
 */
export function dealExample(example, request) {
  return trackRequest(example, request, (coup) => {
    example.coup = coup;
    announce(...newSentences(coup, 0, coup.frames.length));
  });
}

/**
 * @param {Pick<Example, "coup">} example
 * @param {LessonVisit} visit
 */
export async function translateExample(example, { table }) {
  if (example.coup) example.coup = await explainAt(table, sameCoup(example.coup));
}

/**
 * Build the example's felt and its error line, and keep them up to date.
 * @param {Example} example
 * @param {Api.TableRules} table
 * @param {() => void} [drawMore] Called after each redraw, for the lesson's own elements.
 */
export function liveExample(example, table, drawMore) {
  const [felt, errorLine] = [exampleView(table), fieldError()];
  watch(example, () => {
    // If the server did not respond, hide the last coup, which could be mistaken for the one just
    // asked for.
    felt.show(example.noAnswerCode ? null : example.coup);
    fill(errorLine, example.errorMessage);
    drawMore?.();
  });
  return [felt.element, errorLine];
}

/** @param {...string} sentences */
export function paragraphs(...sentences) {
  return sentences.map((sentence) => h("p", {}, sentence));
}

/**
 * Build a paragraph that says what to press. The static site's plain pages leave it out.
 * @param {string} sentence
 */
export function instruction(sentence) {
  return h("p", { class: "instruction" }, sentence);
}
