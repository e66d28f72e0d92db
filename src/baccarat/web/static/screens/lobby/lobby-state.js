// The state and actions of the lobby, where the user opens a new table or returns to an earlier
// one.

import { api, hasCode } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { readAmount, toText } from "../../lib/money.js";
import { findTable, forgetTable, myTables, openTable, sitAt } from "../../lib/my-tables.js";
import { changed } from "../../lib/state.js";
import { UserError } from "../../lib/user-errors.js";
import { leftMidCoup } from "../play/saved-state.js";

/**
 * @typedef {object} Lobby
 * @property {{ token: string, table: Api.Table, midCoup: boolean }[]} mine This browser's tables.
 * @property {string} bankroll The starting money for a new table, as typed.
 * @property {Record<string, boolean>} ticked Which side bets are ticked, by name.
 * @property {boolean} unfolded Whether the list of side bets is open.
 * @property {boolean} busy Whether a new table is being opened.
 */

/** @param {string} token */
async function findMine(token) {
  const table = await findTable(token);
  return table && { token, table, midCoup: await leftMidCoup(token, table) };
}

/** @param {Lobby} lobby */
export async function findMyTables(lobby) {
  const found = await Promise.all(myTables().map(findMine));
  lobby.mine = found.filter((entry) => entry !== null);
  return lobby;
}

export function openLobby() {
  return findMyTables({ mine: [], bankroll: "1000", ticked: {}, unfolded: false, busy: false });
}

/** @param {string} token */
export function playAt(token) {
  sitAt(token);
  location.hash = "#/play";
}

/**
 * Open a new table of the named kind, with the chosen money and side bets, and go to it.
 * @param {Lobby} lobby
 * @param {Api.Rules} rules
 * @param {string} table
 */
export async function sitDown(lobby, { catalogue, limits }, table) {
  const added = catalogue.map(({ name }) => name).filter((name) => lobby.ticked[name]);
  const most = limits.added_bets;
  if (added.length > most) throw new UserError(_("At most {most} bets fit at once.", { most }));
  const options = { table, bankroll: toText(readAmount(lobby.bankroll)), side_bets: added };
  if (lobby.busy) return;
  lobby.busy = true;
  playAt(await openTable(options).finally(() => (lobby.busy = false)));
}

/**
 * @param {Lobby} lobby
 * @param {string} token
 */
export async function deleteTable(lobby, token) {
  await api("DELETE", "/table", undefined, token).catch((error) => {
    // An unknown token means that the table is already deleted, either by another tab or by an
    // earlier attempt whose answer was lost.
    if (!hasCode(error, "unknown_token")) throw error;
  });
  forgetTable(token);
  lobby.mine = lobby.mine.filter((entry) => entry.token !== token);
  changed(lobby);
}
