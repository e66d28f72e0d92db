// The two hands and the three results.

import { _ } from "./i18n.js";

/** @type {Side[]} */
export const SIDES = ["player", "banker"];

/** @type {Winner[]} */
export const WINNERS = ["player", "banker", "tie"];

/** @param {Winner} side */
export function sideName(side) {
  return { player: _("Player"), banker: _("Banker"), tie: _("Tie") }[side];
}
