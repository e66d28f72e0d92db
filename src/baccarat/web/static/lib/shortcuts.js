// Keyboard shortcuts. Pressing a key clicks the visible control that has the key in its
// `aria-keyshortcuts` attribute.

import { byId } from "./dom.js";

/**
 * Return whether the focused control needs this key itself, so that it must not act as a shortcut.
 * @param {EventTarget | null} target
 * @param {string} key
 */
function needsKey(target, key) {
  // A select keeps the focus after a choice. It needs named keys such as the arrows, but a letter
  // would only change the choice by accident, so letters stay shortcuts.
  return target instanceof HTMLSelectElement ? key.length > 1 : target instanceof HTMLInputElement;
}

/**
 * Enable the shortcuts of the controls in `root` until `signal` aborts. They work while the focus
 * is inside the screen or on no element, and no dialog is open.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function shortcuts(root, signal) {
  const press = (/** @type {KeyboardEvent} */ event) => {
    const { target, key } = event;
    if (target !== document.body && !(target instanceof Node && byId("screen").contains(target)))
      return;
    // A dialog can lose the focus, as it does when its button is disabled during a request.
    if (document.querySelector("dialog[open]")) return;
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
