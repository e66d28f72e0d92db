// Saves small JSON values in the browser. They go to localStorage, which all tabs share, unless
// `thisTab` is passed for sessionStorage.
//
// Every key starts with `baccarat.1.`, where 1 is the version of the stored format.

import { changed } from "./state.js";

/** `refused` becomes true once the browser has refused to store a value. */
export const storageStatus = { refused: false };

/**
 * Wrap a browser storage so that it never throws. A value that the browser refuses to store is held
 * in memory until the page is closed.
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
 * Return the value that is saved under `key`, or `otherwise` if there is none.
 * @template Value
 * @param {string} key
 * @param {Value} otherwise
 * @returns {Value}
 */
export function recall(key, otherwise, storage = everyTab) {
  return JSON.parse(storage.get(`baccarat.1.${key}`) ?? "null") ?? otherwise;
}

/**
 * Save a value under `key`.
 * @param {string} key
 * @param {unknown} value Null removes the key.
 */
export function remember(key, value, storage = everyTab) {
  storage.set(`baccarat.1.${key}`, value === null ? null : JSON.stringify(value));
}
