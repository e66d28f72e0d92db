// A refusal, shown beside what was refused.

import { fill, h } from "../lib/dom.js";
import { Mistake } from "../lib/mistakes.js";

/**
 * Show only the answer to the latest request, however the answers arrive.
 * @template Answer
 * @param {(answer: Answer) => void} show
 * @param {HTMLElement} complaint Where a refusal goes.
 */
export function latest(show, complaint) {
  let turn = 0;
  return async (/** @type {Promise<Answer>} */ request) => {
    const mine = ++turn;
    try {
      const answer = await request;
      if (mine !== turn) return;
      fill(complaint);
      show(answer);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      if (mine === turn) fill(complaint, error.message);
    }
  };
}

export function complaintLine() {
  return h("p", { class: "complaint", role: "alert" });
}
