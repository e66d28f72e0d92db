// Remembers the table whose rules the lessons and the drills follow. It is the one that the user
// last chose in them, or last sat down at in Play.

import { recall, remember } from "./storage.js";

/**
 * Return that table if it is among `tables`, or else the first of them.
 * @param {Api.TableRules[]} tables
 */
export function studyTable(tables) {
  return tables.find(({ name }) => name === recall("drill-table", "")) ?? tables[0];
}

/** @param {string} name */
export function studyAt(name) {
  remember("drill-table", name);
}

/**
 * Return the name of a table on offer that deals as a stored table does, if there is one. A stored
 * table keeps its own rules, so the table of the same name may differ from it or be gone.
 * @param {Api.Rules} rules
 * @param {Api.TableRules} stored
 */
export function tableDealingLike({ tables }, stored) {
  const alike = tables.filter(
    ({ drawing }) => JSON.stringify(drawing) === JSON.stringify(stored.drawing),
  );
  return (alike.find(({ name }) => name === stored.name) ?? alike.at(0))?.name;
}

/**
 * Study the rules of the table that the user has sat down at. Coming back to the same table does
 * not undo a choice that they made in the lessons meanwhile.
 * @param {string} token
 * @param {string | undefined} name The result of `tableDealingLike`.
 */
export function studySeat(token, name) {
  const seat = token.slice(0, 8); // The whole token is a secret, so it gets no further copy.
  if (recall("studied-seat", "") === seat) return;
  remember("studied-seat", seat);
  if (name) studyAt(name);
}
