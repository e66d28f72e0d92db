// State that waits for the server, and keeps the reason if it is refused.

import { Mistake } from "./mistakes.js";
import { changed } from "./state.js";

/** @typedef {{ requests: number, complaint: string }} Inquiry */

/** @returns {Inquiry} */
export function newInquiry() {
  return { requests: 0, complaint: "" };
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
    state.complaint = "";
    accept(answer);
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    if (mine !== state.requests) return;
    state.complaint = error.message;
  }
  changed(state);
}
