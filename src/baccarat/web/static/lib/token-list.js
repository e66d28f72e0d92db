// Remembers the secret tokens that this browser holds for one kind of thing, such as tables, and
// which of them each tab is using.

import { recall, remember, thisTab } from "./storage.js";

/**
 * @param {string} listKey The key under which the browser stores all of the tokens.
 * @param {string} tabKey The key under which a tab stores the token that it is using.
 */
export function tokenList(listKey, tabKey) {
  /**
   * Return the tokens, with the most recently used first.
   * @returns {string[]}
   */
  const all = () => recall(listKey, []);
  const store = (/** @type {string[]} */ tokens) => remember(listKey, [...new Set(tokens)]);

  /**
   * Return this tab's token, or "" if there is none. A new tab starts with the one used last.
   * @returns {string}
   */
  function inUse() {
    const own = recall(tabKey, "", thisTab);
    return all().includes(own) ? own : (all()[0] ?? "");
  }

  /**
   * Make a token this tab's current one, and add it to the list if it is new.
   * @param {string} token
   */
  function use(token) {
    remember(tabKey, token, thisTab);
    store([token, ...all()]);
  }

  /**
   * Add tokens to the list, without changing which one is in use.
   * @param {string[]} tokens
   */
  function add(tokens) {
    store([...all(), ...tokens]);
  }

  /** @param {string} token */
  function forget(token) {
    store(all().filter((other) => other !== token));
  }

  return { all, inUse, use, add, forget };
}
