// The tables that this browser holds a token for.

import { api, RequestError } from "./api.js";
import { recall, remember, thisTab } from "./storage.js";

/** The tokens of this browser's tables, the one last used first. @returns {string[]} */
export function myTables() {
  return recall("tables", []);
}

/** Each tab keeps its own, and a new tab starts at the one last used. @returns {string} */
export function tableInUse() {
  const own = recall("table", "", thisTab);
  return myTables().includes(own) ? own : (myTables()[0] ?? "");
}

/** @param {string} token */
export function sitAt(token) {
  remember("table", token, thisTab);
  remember("tables", [...new Set([token, ...myTables()])]);
}

/** @param {string} token */
export function forgetTable(token) {
  remember(
    "tables",
    myTables().filter((other) => other !== token),
  );
  for (const kind of ["noted", "seeds", "rebet"]) remember(`${kind}.${token}`, null);
}

/**
 * An import has put other shoes in the place of those that this browser took notes on.
 * @param {string} token
 * @param {number} first
 */
export function forgetShoesFrom(token, first) {
  for (const key of [`noted.${token}`, `seeds.${token}`]) {
    const kept = Object.entries(recall(key, {})).filter(([shoe]) => Number(shoe) < first);
    remember(key, Object.fromEntries(kept));
  }
}

/** @param {object} options */
export async function openTable(options) {
  const { token } = await api("POST", "/tables", options);
  sitAt(token);
  return /** @type {string} */ (token);
}

/**
 * Null for a table that this server does not have. Its token is kept, for it may be in another data folder.
 * @param {string} token
 * @returns {Promise<Api.Table | null>}
 */
export function findTable(token) {
  return api("GET", "/table", undefined, token).catch((error) => {
    if (error instanceof RequestError && error.code === "unknown_token") return null;
    throw error;
  });
}
