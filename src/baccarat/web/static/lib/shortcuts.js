// A key presses the control that names it in aria-keyshortcuts.

import { byId } from "./dom.js";

/**
 * @param {EventTarget | null} target
 * @param {string} key
 */
function needsKey(target, key) {
  // A menu keeps the focus after a choice. It needs the arrows, but a letter would only undo that choice.
  return target instanceof HTMLSelectElement ? key.length > 1 : target instanceof HTMLInputElement;
}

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
    const taken = event.defaultPrevented || needsKey(target, key);
    if (taken || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = root.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
    if (control instanceof HTMLElement && control.getClientRects().length > 0) {
      event.preventDefault();
      control.click();
    }
  };
  document.addEventListener("keydown", press, { signal });
}
