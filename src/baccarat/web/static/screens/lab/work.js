// What has been entered in the Lab, and the address that carries it.

import { recall, remember, thisTab } from "../../lib/storage.js";

/**
 * @typedef {object} Work
 * @property {string} table
 * @property {number} decks
 * @property {string} toml As typed, so it need not be a bet.
 * @property {string} seen
 * @property {{ bet: string, amount: string }[]} stakes An empty name is the bet in `toml`.
 * @property {string} coups
 */

/** In base64url, which no mail or chat program cuts short at a bracket. @param {Work} work */
export function encodeWork(work) {
  const bytes = new TextEncoder().encode(JSON.stringify(work));
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

/**
 * Null if the text is damaged.
 * @param {string} text
 * @param {Api.Rules} rules
 * @param {Api.LabLimits} most
 * @returns {Work | null}
 */
export function decodeWork(text, rules, most) {
  let work;
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    work = JSON.parse(new TextDecoder().decode(Uint8Array.from(binary, (c) => c.charCodeAt(0))));
  } catch {
    return null;
  }
  const { table, decks, toml, seen, stakes, coups } = work ?? {};
  if (!Array.isArray(stakes) || !Number.isInteger(decks)) return null;
  const texts = [table, toml, seen, coups, ...stakes.flatMap((one) => [one?.bet, one?.amount])];
  if (texts.some((one) => typeof one !== "string")) return null;
  if (decks < 1 || decks > most.decks || stakes.length > most.stakes) return null;
  // The sender may have had a table of their own.
  const known = rules.tables.some(({ name }) => name === table);
  return { table: known ? table : rules.tables[0].name, decks, toml, seen, stakes, coups };
}

/**
 * @param {Api.Rules} rules
 * @param {string} toml
 * @returns {Work}
 */
export function newWork({ tables: [{ name, decks }] }, toml) {
  const stakes = [{ bet: "banker", amount: "25" }];
  return { table: name, decks, toml, seen: "", stakes, coups: "200" };
}

/** For an address that carries none, such as the masthead's. */
export function lastWork() {
  return recall("lab", "", thisTab);
}

/** @param {Work} work */
export function saveWork(work) {
  remember("lab", encodeWork(work), thisTab);
}

/**
 * Only the server can write the menus as a file. Until it has, and while they have a fault, the tab
 * keeps them beside the work.
 * @param {Work} work
 * @param {Api.Draft | null} draft
 */
export function saveUnwrittenMenus({ toml }, draft) {
  remember("lab.menus", draft && { toml, draft }, thisTab);
}

/** @param {Work} work @returns {Api.Draft | null} */
export function unwrittenMenus(work) {
  const { toml, draft } = recall("lab.menus", { toml: "", draft: null }, thisTab);
  return toml === work.toml ? draft : null;
}
