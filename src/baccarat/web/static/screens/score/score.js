// The Score screen, which keeps the score of a real table. At `#/score/board` it is the board view,
// where the roads fill the window. Start with score-state.js to understand the state.

import { button } from "../../components/button.js";
import { oddsPanel } from "../../components/odds.js";
import { roadsView } from "../../components/roads.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { ignoreLatePresses } from "../../lib/late-presses.js";
import { useScorecard } from "../../lib/my-scorecards.js";
import { reopenScreen } from "../../lib/navigation.js";
import { shortcuts } from "../../lib/shortcuts.js";
import { sideKey, sideName, WINNERS } from "../../lib/sides.js";
import { watch, whenNew } from "../../lib/state.js";
import { reportingErrors } from "../../lib/user-errors.js";
import { askToChangeCoup } from "./coup-dialog.js";
import { coupList } from "./coup-list.js";
import { padView } from "./pad.js";
import { openScoreState, otherTabs, refresh, retry } from "./score-state.js";
import { shoeTitle } from "./score-words.js";
import { askForName, askForNewShoe } from "./shoe-dialogs.js";

/** @import { ScoreState } from "./score-state.js" */

/** @param {Api.Tallies} tallies */
function tallyItems(tallies) {
  /** @type {(label: string, count: number, kind?: string) => HTMLElement} */
  const item = (label, count, kind) =>
    h("div", { class: kind }, h("dt", {}, label), h("dd", {}, count));
  // These are optional to record, so a zero would suggest more than is known.
  const optional = /** @type {const} */ ([
    [_("Player pairs"), tallies.player_pairs],
    [_("Banker pairs"), tallies.banker_pairs],
    [_("Naturals"), tallies.naturals],
    [_("Misdeals"), tallies.misdeals],
  ]);
  return [
    ...WINNERS.map((winner) => item(sideName(winner), tallies[winner], winner)),
    ...optional.map(([label, count]) => count > 0 && item(label, count, "minor")),
  ];
}

function leaveFullScreen() {
  return document.fullscreenElement && document.exitFullscreen();
}

function toggleFullScreen() {
  return leaveFullScreen() ?? document.documentElement.requestFullscreen();
}

/**
 * @param {ScoreState} state
 * @param {boolean} isBoard
 */
function shoeButtons(state, isBoard) {
  const slim = { class: "button slim" };
  const link = (/** @type {string} */ href, /** @type {string} */ label) =>
    h("a", { href, ...slim }, label);
  const others = isBoard
    ? [
        document.fullscreenEnabled && button(_("Full screen"), toggleFullScreen, slim),
        h("a", { href: "#/score", ...slim, onclick: leaveFullScreen }, _("Close")),
      ]
    : [
        button(_("Rename"), () => askForName(state), slim),
        link("#/shoes", _("All shoes")),
        link("#/score/board", _("Board")),
      ];
  return h(
    "div",
    { class: "row" },
    button(_("New shoe"), () => askForNewShoe(state), slim),
    others,
  );
}

function helpView() {
  const keys = _(
    "Keys: {player}, {banker}, {tie} result · . Player pair · ' Banker pair · A, 2–9, T, J, Q, K card · U undo",
    { player: sideKey("player"), banker: sideKey("banker"), tie: sideKey("tie") },
  );
  return h(
    "div",
    { class: "score-help small" },
    h(
      "p",
      {},
      _(
        "On the bead plate, a number is the winning total, a gold ring is a natural, and ! is a misdeal.",
      ),
    ),
    h(
      "p",
      {},
      _(
        "The scorecard predicts nothing. Casinos, and in some places the law, forbid devices at the table.",
      ),
    ),
    h(
      "p",
      {},
      _(
        "Cards are recorded under the standard drawing rules. At a table with other rules, record only the results.",
      ),
    ),
    h("p", { class: "keys" }, keys),
  );
}

/**
 * Keep up with changes made in other tabs. The board view also follows them to another shoe, so
 * that it can be left alone on a second screen.
 * @param {ScoreState} state
 * @param {boolean} isBoard
 * @param {AbortSignal} signal
 */
function followOtherTabs(state, isBoard, signal) {
  const follow = (/** @type {MessageEvent} */ { data: token }) => {
    if (token === state.token) return refresh(state);
    if (!isBoard) return;
    useScorecard(token);
    reopenScreen();
  };
  otherTabs.addEventListener("message", reportingErrors(follow), { signal });
  const onReturn = () => document.hidden || (state.stalled ? retry(state) : refresh(state));
  document.addEventListener("visibilitychange", reportingErrors(onReturn), { signal });
}

/**
 * @param {ScoreState} state
 * @param {Visit} visit
 */
function view(state, { path, signal }) {
  const isBoard = path[1] === "board";
  const [title, tallies] = [h("h1", { class: "shoe-name" }), h("dl", { class: "tallies" })];
  const [roads, odds, pad, coups] = [roadsView(), oddsPanel(), padView(state), coupList(state)];
  roads.onBeadPress((index) => askToChangeCoup(state, index + 1));
  const element = h(
    "div",
    { class: isBoard ? "score board-view" : "score" },
    h("div", { class: "score-bar" }, title, tallies, shoeButtons(state, isBoard)),
    pad.element,
    h(
      "div",
      { class: "score-main" },
      roads.element,
      !isBoard && [odds.element, helpView(), coups.element],
    ),
  );
  const showScorecard = whenNew((/** @type {Api.Scorecard} */ scorecard) => {
    fill(title, shoeTitle(scorecard)).title = shoeTitle(scorecard);
    fill(tallies, tallyItems(scorecard.tallies));
    // The run's sentence is left to the pad, where it is always in view.
    roads.show(scorecard.roads, null, scorecard.coups);
    coups.show(scorecard);
  });
  watch(state, () => {
    const { scorecard, byCards, unsaved, stalled } = state;
    element.ariaBusy = String(unsaved.length > 0 && !stalled);
    showScorecard(scorecard);
    pad.show();
    odds.show(state.odds);
    odds.element.hidden = !scorecard.has_odds || !(byCards || scorecard.coups.length);
  });
  followOtherTabs(state, isBoard, signal);
  shortcuts(element, signal);
  ignoreLatePresses(element);
  return element;
}

/** @type {ScreenDefinition<ScoreState, HTMLElement>} */
export const scoreScreen = {
  open: openScoreState,
  view,
  translate: (state) => refresh(Object.assign(state, { problem: "" })),
};
