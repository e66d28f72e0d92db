// Errors that are shown to the user.

/** A mistake that the user can put right, as against a fault in the page. */
export class Mistake extends Error {}

/** @type {(message: string) => void} */
let report = () => {};

/** @param {(message: string) => void} show */
export function reportMistakesTo(show) {
  report = show;
}

/**
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => unknown} action
 */
export function reporting(action) {
  return async (/** @type {Arguments} */ ...values) => {
    try {
      await action(...values);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      report(error.message);
    }
  };
}
