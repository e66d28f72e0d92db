// What the browser remembers.

import { changed } from "./state.js";

/** Whether the browser has refused to keep something. */
export const storageStatus = { refused: false };

/**
 * What the browser refuses to keep is still held until the page is closed.
 * @param {"localStorage" | "sessionStorage"} name
 */
function safeStorage(name) {
  /** @type {Map<string, string | null>} */
  const held = new Map();
  return {
    get(/** @type {string} */ key) {
      try {
        return held.has(key) ? held.get(key) : window[name].getItem(key);
      } catch {
        return null;
      }
    },
    set(/** @type {string} */ key, /** @type {string | null} */ text) {
      try {
        if (text === null) window[name].removeItem(key);
        else window[name].setItem(key, text);
        held.delete(key);
      } catch {
        held.set(key, text);
        changed(Object.assign(storageStatus, { refused: true }));
      }
    },
  };
}

const everyTab = safeStorage("localStorage");
export const thisTab = safeStorage("sessionStorage");

/**
 * The 1 is the version of what is kept.
 * @template Value
 * @param {string} key
 * @param {Value} otherwise
 * @returns {Value}
 */
export function recall(key, otherwise, storage = everyTab) {
  return JSON.parse(storage.get(`baccarat.1.${key}`) ?? "null") ?? otherwise;
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets it.
 */
export function remember(key, value, storage = everyTab) {
  storage.set(`baccarat.1.${key}`, value === null ? null : JSON.stringify(value));
}
