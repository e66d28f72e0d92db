// Tracks requests whose result or error a screen shows in place, next to the input that caused
// them.

import { NoAnswerError } from "./api.js";
import { changed } from "./state.js";
import { UserError } from "./user-errors.js";

/**
 * `requests` counts the requests made so far. `errorMessage` says why the latest one failed, or is
 * empty. `noAnswerCode` is set only if it failed for lack of an answer, and not because of what the
 * user entered.
 * @typedef {{ requests: number, errorMessage: string, noAnswerCode: string }} RequestState
 */

/** @returns {RequestState} */
export function newRequestState() {
  return { requests: 0, errorMessage: "", noAnswerCode: "" };
}

/**
 * Wait for a request, pass its result to `accept` or record its error, and redraw the state. The
 * outcome is ignored if a newer request has been made meanwhile.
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
    if (!(error instanceof UserError)) throw error;
    if (mine !== state.requests) return;
    state.errorMessage = error.message;
    state.noAnswerCode = error instanceof NoAnswerError ? error.code : "";
  }
  changed(state);
}
