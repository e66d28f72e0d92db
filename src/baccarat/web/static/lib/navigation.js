// Lets any code ask main.js to open the current screen again.

/**
 * Open the current screen again, which repeats its requests. On the static site, this also starts
 * the engine if it has stopped.
 */
export function reopenScreen() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}
