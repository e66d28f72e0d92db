// A key presses the control that names it in aria-keyshortcuts.

import { byId } from "./dom.js";

/**
 * Keys that work while the focus is on the screen or nowhere, and not in a text box.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function shortcuts(root, signal) {
  const press = (/** @type {KeyboardEvent} */ event) => {
    const { target, key } = event;
    if (target !== document.body && !(target instanceof Node && byId("screen").contains(target)))
      return;
    if (event.repeat && key === "Enter") event.preventDefault();
    const typing = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = root.querySelector(`[aria-keyshortcuts="${CSS.escape(key.toUpperCase())}"]`);
    if (control instanceof HTMLElement && control.getClientRects().length > 0) {
      event.preventDefault();
      control.click();
    }
  };
  document.addEventListener("keydown", press, { signal });
}
