// State that waits for the server, and keeps the reason if it is refused.

import { NoAnswerError } from "./api.js";
import { Mistake } from "./mistakes.js";
import { changed } from "./state.js";

/**
 * `unanswered` is the error's code if the fault is the server's, and not in what was asked.
 * @typedef {{ requests: number, errorMessage: string, noAnswerCode: string }} RequestState
 */

/** @returns {RequestState} */
export function newRequestState() {
  return { requests: 0, errorMessage: "", noAnswerCode: "" };
}

/**
 * Accept only the answer to the latest request, however the answers arrive.
 * @template Answer
 * @param {RequestState} state
 * @param {Promise<Answer>} request
 * @param {(answer: Answer) => unknown} accept
 */
export async function trackRequest(state, request, accept) {
  const mine = ++state.requests;
  try {
    const answer = await request;
    if (mine !== state.requests) return;
    Object.assign(state, { errorMessage: "", noAnswerCode: "" });
    accept(answer);
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    if (mine !== state.requests) return;
    state.errorMessage = error.message;
    state.noAnswerCode = error instanceof NoAnswerError ? error.code : "";
  }
  changed(state);
}
