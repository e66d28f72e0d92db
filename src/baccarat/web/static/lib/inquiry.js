// State that waits for the server, and keeps the reason if it is refused.

import { NoAnswer } from "./api.js";
import { Mistake } from "./mistakes.js";
import { changed } from "./state.js";

/**
 * `unanswered` is the error's code if the fault is the server's, and not in what was asked.
 * @typedef {{ requests: number, complaint: string, unanswered: string }} Inquiry
 */

/** @returns {Inquiry} */
export function newInquiry() {
  return { requests: 0, complaint: "", unanswered: "" };
}

/**
 * Accept only the answer to the latest request, however the answers arrive.
 * @template Answer
 * @param {Inquiry} state
 * @param {Promise<Answer>} request
 * @param {(answer: Answer) => unknown} accept
 */
export async function inquire(state, request, accept) {
  const mine = ++state.requests;
  try {
    const answer = await request;
    if (mine !== state.requests) return;
    Object.assign(state, { complaint: "", unanswered: "" });
    accept(answer);
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    if (mine !== state.requests) return;
    state.complaint = error.message;
    state.unanswered = error instanceof NoAnswer ? error.code : "";
  }
  changed(state);
}
