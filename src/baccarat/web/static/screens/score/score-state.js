// The state of the Score screen, and the code that stores the user's changes.
//
// A *press* is one change that the user asks for: a result, a card, a correction or an undo. It
// joins a queue, and the queue is sent one press at a time. The screen draws only what the server
// has answered, so it never shows a coup that is not stored. The tab keeps the queue through a
// reload. Each press has an id, so the server can tell when it is sent again. It also names the
// scorecard's *revision* (its number of changes so far), so it cannot overwrite a change that
// another tab has made.

import { notify } from "../../components/notice.js";
import { announce } from "../../lib/announcer.js";
import { api, hasCode, NoAnswerError } from "../../lib/api.js";
import { _, prose } from "../../lib/i18n.js";
import { scorecardInUse, useScorecard } from "../../lib/my-scorecards.js";
import { randomHex } from "../../lib/random.js";
import { changed, enqueue } from "../../lib/state.js";
import { recall, remember, thisTab } from "../../lib/storage.js";
import { UserError } from "../../lib/user-errors.js";
import { latestWords } from "./score-words.js";

/**
 * The optional part of a result.
 * @typedef {Pick<Api.Entry, `${Side}_pair` | `${Side}_total`>} Extras
 */

/** @typedef {Omit<Api.ScorecardChange, "revision">} Change */
/** @typedef {{ id: string, change: Api.ScorecardChange }} Press */

/**
 * @typedef {object} ScoreState
 * @property {string} token
 * @property {Api.Scorecard} scorecard The shoe as the server last said that it is stored.
 * @property {Press[]} unsaved The presses that are not known to be stored, oldest first.
 * @property {boolean} stalled Whether the first unsaved press was sent and got no answer.
 * @property {string} problem Why the latest press was not stored, or "".
 * @property {boolean} byCards Whether the user enters cards, and not results.
 * @property {Extras} extras The pairs and totals that are chosen for the next result.
 * @property {Api.Odds | null} odds Null while they are being fetched, or cannot be known.
 */

/** Tells this browser's other tabs the token of a scorecard that has changed or been started. */
export const otherTabs = new BroadcastChannel("baccarat.scorecards");

/**
 * The states that this tab has opened, by token. A state is reused when the user comes back, so that
 * a scorecard never has two queues at once.
 * @type {Map<string, ScoreState>}
 */
const opened = new Map();

/** @returns {Extras} */
export function noExtras() {
  return { player_pair: false, banker_pair: false, player_total: null, banker_total: null };
}

/** @type {(state: ScoreState, unsaved: Press[]) => void} */
function setUnsaved(state, unsaved) {
  state.unsaved = unsaved;
  remember(`unsaved.${state.token}`, unsaved.length ? unsaved : null, thisTab);
}

/** @type {(state: ScoreState, scorecard: Api.Scorecard) => void} */
function accept(state, scorecard) {
  changed(Object.assign(state, { scorecard, odds: null }));
}

/**
 * Fetch the odds of the next coup. The queue does not wait for them.
 * @param {ScoreState} state
 */
async function fetchOdds(state) {
  const { scorecard, token } = state;
  if (!scorecard.has_odds || state.odds || state.unsaved.length) return;
  try {
    const odds = await api("GET", "/scorecard/odds", undefined, token);
    if (state.scorecard === scorecard) changed(Object.assign(state, { odds }));
  } catch (error) {
    // The panel stays marked as out of date, and the next change or refresh asks again.
    if (!(error instanceof UserError)) throw error;
  }
}

/**
 * Give up on a press that the server refused, and on those after it. They were made on the
 * assumption that it was stored, so a later card would go to the wrong hand, for example.
 * @param {ScoreState} state
 * @param {UserError} refusal
 */
function dropUnsaved(state, refusal) {
  const [{ change }, ...later] = state.unsaved;
  const count = later.length;
  state.problem = count
    ? prose([
        refusal.message,
        _("Later presses that were not recorded either: {count}.", { count }),
      ])
    : refusal.message;
  // The usual mistake is to press the wrong winner, so the pairs and totals are offered again.
  if (change.action === "append" && change.entry?.winner && !count)
    state.extras = { ...noExtras(), ...change.entry };
  setUnsaved(state, []);
}

/**
 * Send the unsaved presses in order, until none is left or one gets no answer.
 * @param {ScoreState} state
 */
async function sendUnsaved(state) {
  while (state.unsaved.length) {
    const [{ id, change }] = state.unsaved;
    try {
      const stored = await api("POST", `/scorecard/changes?change_id=${id}`, change, state.token);
      setUnsaved(state, state.unsaved.slice(1));
      accept(Object.assign(state, { stalled: false, problem: "" }), stored);
      announce(latestWords(stored));
      otherTabs.postMessage(state.token);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      state.stalled = error instanceof NoAnswerError;
      if (state.stalled) return changed(Object.assign(state, { problem: error.message }));
      // Catch up first, so that no new press is made on the old revision.
      if (hasCode(error, "out_of_turn")) await fetchScorecard(state).catch(() => {});
      dropUnsaved(state, error);
      changed(state);
    }
  }
  fetchOdds(state);
}

/** @param {ScoreState} state */
async function fetchScorecard(state) {
  accept(state, await api("GET", "/scorecard", undefined, state.token));
}

/**
 * Queue a change, and resolve once it has been stored, refused or left without an answer.
 * @param {ScoreState} state
 * @param {Change} change
 * @param {number} [revision] By default, the change follows the presses before it.
 */
export function record(state, change, revision = nextRevision(state)) {
  setUnsaved(state, [...state.unsaved, { id: randomHex(), change: { ...change, revision } }]);
  if (!state.stalled) state.problem = "";
  changed(state);
  return retry(state);
}

/** @param {ScoreState} state */
function nextRevision({ unsaved, scorecard }) {
  const last = unsaved.at(-1);
  return last ? last.change.revision + 1 : scorecard.revision;
}

/**
 * Send the unsaved presses, once any earlier requests have finished.
 * @param {ScoreState} state
 */
export function retry(state) {
  return enqueue(state, () => sendUnsaved(state));
}

/**
 * Send any unsaved presses, and fetch the scorecard again.
 * @param {ScoreState} state
 */
export function refresh(state) {
  return enqueue(state, async () => {
    await fetchScorecard(state);
    await sendUnsaved(state);
  });
}

/**
 * Wait until every press is stored, or throw if that cannot be done now.
 * @param {ScoreState} state
 */
export async function requireSaved(state) {
  await retry(state);
  if (state.stalled) throw new UserError(state.problem);
}

/** @type {(state: ScoreState, details: Api.ScorecardDetails) => Promise<unknown>} */
export function describeShoe(state, details) {
  return enqueue(state, async () => {
    accept(state, await api("PATCH", "/scorecard", details, state.token));
    otherTabs.postMessage(state.token);
    fetchOdds(state);
  });
}

/**
 * Start the scorecard of a new shoe, make it this tab's current one, and return its token.
 * @param {Api.NewScorecard} details
 * @returns {Promise<string>}
 */
export async function startShoe(details) {
  const { token } = await api("POST", "/scorecards", details);
  useScorecard(token);
  otherTabs.postMessage(token);
  return token;
}

/**
 * Return a scorecard's state, brought up to date, and make it this tab's current scorecard.
 * @param {string} token
 */
async function stateOf(token) {
  /** @type {Api.Scorecard | undefined} */
  const scorecard = opened.has(token)
    ? undefined
    : await api("GET", "/scorecard", undefined, token);
  // Check again, because another call may have opened it while this one waited.
  if (scorecard && !opened.has(token)) {
    opened.set(token, {
      token,
      scorecard,
      unsaved: recall(`unsaved.${token}`, [], thisTab),
      stalled: false,
      problem: "",
      byCards: scorecard.pending.length > 0 || recall("scoreByCards", false),
      extras: noExtras(),
      odds: null,
    });
  }
  const state = /** @type {ScoreState} */ (opened.get(token));
  await (scorecard ? retry(state) : refresh(state));
  useScorecard(token);
  return state;
}

/** Open this tab's scorecard, or start one if the tab has none. */
export async function openScoreState() {
  const token = scorecardInUse();
  try {
    if (token) return await stateOf(token);
  } catch (error) {
    if (!hasCode(error, "unknown_token")) throw error;
    notify(_("Your last scorecard is no longer here, so a new one was started."));
  }
  return stateOf(await startShoe({}));
}

/**
 * Choose between entering cards and entering results.
 * @type {(state: ScoreState, byCards: boolean) => void}
 */
export function chooseWay(state, byCards) {
  remember("scoreByCards", byCards);
  changed(Object.assign(state, { byCards }));
}
