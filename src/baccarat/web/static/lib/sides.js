// Names the two hands (the "sides") and the three results of a coup.

import { _ } from "./i18n.js";

/** @type {Side[]} */
export const SIDES = ["player", "banker"];

/** @type {Winner[]} */
export const WINNERS = ["player", "banker", "tie"];

/** @param {Winner} side */
export function sideName(side) {
  return { player: _("Player"), banker: _("Banker"), tie: _("Tie") }[side];
}

/**
 * Return the keyboard shortcut: the name's first letter, or the English one if that is not ASCII.
 * @param {Winner} side
 */
export function sideKey(side) {
  const name = sideName(side);
  return (/^\w/.test(name) ? name : side)[0].toUpperCase();
}
