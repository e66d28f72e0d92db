// What the lessons share.

import { complaintLine } from "../../components/complaint.js";
import { exampleView } from "../../components/example.js";
import { newSentences } from "../../components/explanation.js";
import { announce } from "../../lib/announcer.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { inquire, newInquiry } from "../../lib/inquiry.js";
import { watch } from "../../lib/state.js";

/** @import { Inquiry } from "../../lib/inquiry.js" */

/** @typedef {Inquiry & { coup: Api.ExplainedCoup | null }} Example */

/** @returns {Example} */
export function newExample() {
  return { ...newInquiry(), coup: null };
}

/**
 * @param {Example} example
 * @param {Promise<Api.ExplainedCoup>} request
 */
export function dealExample(example, request) {
  return inquire(example, request, (coup) => {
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
 * @param {Example} example
 * @param {() => void} [drawMore]
 */
export function liveExample(example, drawMore) {
  const [felt, complaint] = [exampleView(), complaintLine()];
  watch(example, () => {
    // With no answer, the last coup would be taken for the one that was just asked for.
    felt.show(example.unanswered ? null : example.coup);
    fill(complaint, example.complaint);
    drawMore?.();
  });
  return [felt.element, complaint];
}

/** @param {...string} sentences */
export function paragraphs(...sentences) {
  return sentences.map((sentence) => h("p", {}, sentence));
}
