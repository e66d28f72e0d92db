// Lets any code ask main.js to open the current screen again.

/** Open the current screen again, which restarts the engine and repeats the screen's requests. */
export function reopenScreen() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}
