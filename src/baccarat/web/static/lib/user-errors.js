// Errors whose message is shown to the user. Any other error is a bug, and is left to reach the
// browser's console.

/** An error with a translated message that the user can act on. */
export class UserError extends Error {}

/** @type {(message: string) => void} */
let report = () => {};

/**
 * Set the function that shows the messages. It is passed in, because lib/ may not import
 * components/.
 * @param {(message: string) => void} show
 */
export function reportErrorsTo(show) {
  report = show;
}

/**
 * Wrap an action so that a `UserError` from it is shown instead of thrown.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => unknown} action
 */
export function reportingErrors(action) {
  return async (/** @type {Arguments} */ ...values) => {
    try {
      await action(...values);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      report(error.message);
    }
  };
}
