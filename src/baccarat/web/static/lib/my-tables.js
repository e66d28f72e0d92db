// Remembers which tables belong to this browser. There are no accounts: the server gives out a
// secret token for each new table, and whoever has the token can play at it.

import { api, RequestError } from "./api.js";
import { recall, remember } from "./storage.js";
import { tokenList } from "./token-list.js";

const tables = tokenList("tables", "table");

export const myTables = tables.all;
export const tableInUse = tables.inUse;
export const sitAt = tables.use;

/** @param {string} token */
export function forgetTable(token) {
  tables.forget(token);
  for (const kind of ["noted", "seeds", "rebet"]) remember(`${kind}.${token}`, null);
}

/**
 * Forget the commitments and seeds that this browser noted for shoe `first` and all later shoes.
 * They no longer apply once an import has replaced those shoes.
 * @param {string} token
 * @param {number} first
 */
export function forgetShoesFrom(token, first) {
  for (const key of [`noted.${token}`, `seeds.${token}`]) {
    const kept = Object.entries(recall(key, {})).filter(([shoe]) => Number(shoe) < first);
    remember(key, Object.fromEntries(kept));
  }
}

/**
 * Create a table on the server, make it this tab's current one, and return its token.
 * @param {object} options
 */
export async function openTable(options) {
  const { token } = await api("POST", "/tables", options);
  sitAt(token);
  return /** @type {string} */ (token);
}

/**
 * Fetch a table, or return null if the server does not have it. The token is not forgotten then,
 * because the table may be in another data folder.
 * @param {string} token
 * @returns {Promise<Api.Table | null>}
 */
export function findTable(token) {
  return api("GET", "/table", undefined, token).catch((error) => {
    if (error instanceof RequestError && error.code === "unknown_token") return null;
    throw error;
  });
}
