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

/** @typedef {RequestState & { coup: Api.ExplainedCoup | null }} Example */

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

/** @param {Pick<Example, "coup">} example */
export async function translateExample(example) {
  const cards = example.coup?.cards.join(" ");
  if (cards) example.coup = await api("POST", "/explain", { cards });
}

/**
 * Build the example's felt and its error line, and keep them up to date.
 * @param {Example} example
 * @param {() => void} [drawMore] Called after each redraw, for the lesson's own elements.
 */
export function liveExample(example, drawMore) {
  const [felt, errorLine] = [exampleView(), fieldError()];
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
