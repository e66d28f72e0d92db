// Remembers which scorecards belong to this browser. A scorecard holds one shoe. Like a table, it is
// reached by a secret token.

import { recall, remember, thisTab } from "./storage.js";

/**
 * Return the tokens of this browser's scorecards, with the most recently used first.
 * @returns {string[]}
 */
export function myScorecards() {
  return recall("scorecards", []);
}

/**
 * Return the token of this tab's scorecard, or "" if there is none. A new tab starts with the
 * scorecard that was used last.
 * @returns {string}
 */
export function scorecardInUse() {
  const own = recall("scorecard", "", thisTab);
  return myScorecards().includes(own) ? own : (myScorecards()[0] ?? "");
}

/**
 * Add scorecards to this browser's own, without changing which one is in use.
 * @param {string[]} tokens
 */
export function addScorecards(tokens) {
  remember("scorecards", [...new Set([...myScorecards(), ...tokens])]);
}

/**
 * Make a scorecard this tab's current one, and add it to this browser's own if it is new.
 * @param {string} token
 */
export function useScorecard(token) {
  remember("scorecard", token, thisTab);
  remember("scorecards", [...new Set([token, ...myScorecards()])]);
}

/** @param {string} token */
export function forgetScorecard(token) {
  remember(
    "scorecards",
    myScorecards().filter((other) => other !== token),
  );
}
