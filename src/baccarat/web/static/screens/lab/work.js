// The "work" is everything that the user has entered in the Lab. This file encodes it for the
// address, so that a link carries it, and saves it for the tab.

import { recall, remember, thisTab } from "../../lib/storage.js";

/**
 * @typedef {object} Work
 * @property {string} table The name of a table on offer, or "" for the one in `tableToml`.
 * @property {string} tableToml The user's table file as typed, or "" if they have not begun one.
 * @property {number} decks
 * @property {string} toml The user's bet file as typed, which may not be valid.
 * @property {string} meter The size of the bet's progressive meter, as typed. It may be empty.
 * @property {string} seen The cards that have left the shoe, as typed.
 * @property {{ bet: string, amount: string }[]} stakes The evening's stakes. An empty `bet` means
 *   the user's own bet.
 * @property {string} coups The evening's number of coups, as typed.
 * @property {string} bankroll The money in hand for the evening, as typed. It may be empty.
 */

/**
 * Encode the work as base64url, which has no bracket at which a mail or chat program could cut the
 * link.
 * @param {Work} work
 */
export function encodeWork(work) {
  const bytes = new TextEncoder().encode(JSON.stringify(work));
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

/**
 * Decode and validate the work from a link or from storage. Return null if the text is damaged.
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
  // Older links have no bankroll, table file or meter.
  const {
    table,
    decks,
    toml,
    seen,
    stakes,
    coups,
    bankroll = "",
    tableToml = "",
    meter = "",
  } = work ?? {};
  if (!Array.isArray(stakes) || !Number.isInteger(decks)) return null;
  const texts = [
    table,
    toml,
    seen,
    coups,
    bankroll,
    tableToml,
    meter,
    ...stakes.flatMap((one) => [one?.bet, one?.amount]),
  ];
  if (texts.some((one) => typeof one !== "string")) return null;
  if (decks < 1 || decks > most.decks || stakes.length > most.stakes) return null;
  // The link may come from a server with a custom table, which this one does not have.
  const known = table === "" || rules.tables.some(({ name }) => name === table);
  return {
    table: known ? table : rules.tables[0].name,
    decks,
    toml,
    seen,
    stakes,
    coups,
    bankroll,
    tableToml,
    meter,
  };
}

/**
 * @param {Api.Rules} rules
 * @param {string} toml
 * @returns {Work}
 */
export function newWork({ tables: [{ name, decks }] }, toml) {
  const stakes = [{ bet: "banker", amount: "25" }];
  return {
    table: name,
    decks,
    toml,
    seen: "",
    stakes,
    coups: "200",
    bankroll: "",
    tableToml: "",
    meter: "",
  };
}

/**
 * Return the part of a request that says which table is meant. A table file has its own decks.
 * @param {Work} work
 */
export function tableRequest({ table, tableToml, decks }) {
  return table ? { table, decks } : { table_toml: tableToml };
}

/** Return this tab's last work, still encoded. It is used when the address carries none. */
export function lastWork() {
  return recall("lab", "", thisTab);
}

/** @param {Work} work */
export function saveWork(work) {
  remember("lab", encodeWork(work), thisTab);
}

/**
 * Save a draft that the work's file does not reflect, so that a reload does not lose it. That is
 * the case until the server has converted the draft, and while the draft has a fault.
 * @param {Work} work
 * @param {Api.Draft | null} draft Null removes the saved draft.
 */
export function saveUnwrittenMenus({ toml }, draft) {
  remember("lab.menus", draft && { toml, draft }, thisTab);
}

/**
 * Return the saved draft, if it was saved together with this work's file.
 * @param {Work} work
 * @returns {Api.Draft | null}
 */
export function unwrittenMenus(work) {
  const { toml, draft } = recall("lab.menus", { toml: "", draft: null }, thisTab);
  return toml === work.toml ? draft : null;
}
