// What the browser remembers.

/**
 * The 1 is the version of what is kept.
 * @template Value
 * @param {string} key
 * @param {Value} otherwise
 * @param {Storage} storage
 * @returns {Value}
 */
export function recall(key, otherwise, storage = localStorage) {
  return JSON.parse(storage.getItem(`baccarat.1.${key}`) ?? "null") ?? otherwise;
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets it.
 * @param {Storage} storage
 */
export function remember(key, value, storage = localStorage) {
  if (value === null) storage.removeItem(`baccarat.1.${key}`);
  else storage.setItem(`baccarat.1.${key}`, JSON.stringify(value));
}
