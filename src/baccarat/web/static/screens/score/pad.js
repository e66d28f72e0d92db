// The pad, which holds the buttons that record a result or a card, and says what was recorded last.
// It stays in view, and its buttons stay in place while its text changes.

import { button } from "../../components/button.js";
import { rankFace, RANKS } from "../../components/card.js";
import { fieldError } from "../../components/field-error.js";
import { fill, h } from "../../lib/dom.js";
import { _, percent } from "../../lib/i18n.js";
import { sideKey, sideName, SIDES, WINNERS } from "../../lib/sides.js";
import { whenNew } from "../../lib/state.js";
import { askAboutMisdeal } from "./coup-dialog.js";
import { extrasView } from "./extras.js";
import { chooseWay, noExtras, record, retry } from "./score-state.js";
import { cardsText, latestWords } from "./score-words.js";

/** @import { ScoreState } from "./score-state.js" */

/**
 * Tie is in the middle, so that each hand's button is next to its own pair and total.
 * @type {Winner[]}
 */
const RESULT_BUTTONS = ["player", "tie", "banker"];

/** @param {ScoreState} state */
function resultButtons(state) {
  const press = (/** @type {Winner} */ winner) => {
    const entry = { ...state.extras, winner };
    state.extras = noExtras();
    return record(state, { action: "append", entry });
  };
  const buttons = RESULT_BUTTONS.map((winner) =>
    button(sideName(winner), () => press(winner), {
      class: `button ${winner}`,
      "aria-keyshortcuts": sideKey(winner),
    }),
  );
  return h("div", { class: "winners" }, buttons);
}

/** @param {ScoreState} state */
function cardButtons(state) {
  const press = (/** @type {string} */ cards) =>
    record(state, { action: "append", entry: { cards } });
  const buttons = RANKS.map((rank) =>
    button(h("b", {}, rankFace(rank)), () => press(rank), {
      class: "pick",
      "aria-keyshortcuts": rank,
    }),
  );
  const misdeal = button(_("Misdeal"), () => askAboutMisdeal(state));
  return h("div", { class: "ranks" }, buttons, misdeal);
}

/**
 * Show the cards of the coup in progress or of the last coup, and the latest rule that applied.
 * @param {Api.Scorecard} scorecard
 */
function cardsSoFar({ frame, next, pending }) {
  const hand = (/** @type {Side} */ side) => {
    const { cards = [], total = 0 } = frame?.[side] ?? {};
    return h(
      "p",
      { class: side === next && pending.length ? `${side} due` : side },
      h("span", {}, sideName(side)),
      h("b", {}, cards.length > 0 && `${cardsText(cards)} = ${total}`),
    );
  };
  const why = frame?.notes.findLast((note) => note.kind === "rule");
  return [
    h("div", { class: "cards-so-far" }, SIDES.map(hand)),
    why && h("p", { class: "small" }, why.text),
    !pending.length &&
      h("p", { class: "small" }, _("{hand} gets the next card.", { hand: sideName(next) })),
  ];
}

/** @param {Api.Odds} odds */
function chancesLine({ bets }) {
  const chances = WINNERS.map((side) => `${sideName(side)} ${percent(bets[side].hit_rate)}`);
  return h("p", { class: "small" }, _("Next coup: {chances}.", { chances: chances.join("; ") }));
}

/** @param {ScoreState} state */
function wordsView(state) {
  const [latest, cards] = [h("p", { class: "latest" }), h("div")];
  const [run, problem] = [h("p", { class: "small run" }), fieldError()];
  const unsavedCount = h("span");
  const again = button(_("Try again"), () => retry(state), { class: "button slim" });
  const unsaved = h("p", { class: "unsaved small" }, unsavedCount, again);
  const showProblem = whenNew((/** @type {string} */ message) => fill(problem, message));
  return {
    element: h("div", { class: "pad-words" }, problem, unsaved, run, latest, cards),
    show() {
      const { scorecard } = state;
      showProblem(state.problem);
      fill(
        unsavedCount,
        _("Presses waiting to be saved: {count}", { count: state.unsaved.length }),
      );
      unsaved.hidden = !state.unsaved.length;
      unsaved.classList.toggle("stalled", state.stalled);
      again.hidden = !state.stalled;
      fill(run, scorecard.run);
      fill(latest, latestWords(scorecard));
      fill(
        cards,
        state.byCards && cardsSoFar(scorecard),
        state.byCards && state.odds && chancesLine(state.odds),
      );
    },
  };
}

/** @param {ScoreState} state */
export function padView(state) {
  const [words, extras] = [wordsView(state), extrasView(state)];
  const byResult = button(_("By result"), () => chooseWay(state, false));
  const byCards = button(_("By cards"), () => chooseWay(state, true));
  // A press that is not saved yet can be undone too, because the undo is queued after it.
  const canUndo = () => state.scorecard.can_undo || state.unsaved.length > 0;
  const undo = button(_("Undo"), () => canUndo() && record(state, { action: "undo" }), {
    class: "button undo",
    "aria-keyshortcuts": "U",
  });
  const [results, ranks] = [[extras.element, resultButtons(state)], cardButtons(state)];
  // Only one set of buttons is in the document, because T and J are shortcuts in both.
  const buttons = h("div", { class: "pad-buttons" });
  const showButtons = whenNew((/** @type {boolean} */ cards) =>
    fill(buttons, cards ? ranks : results),
  );
  return {
    element: h(
      "section",
      { class: "pad", "aria-label": _("Record a coup") },
      words.element,
      h("div", { class: "pad-tools" }, h("div", { class: "segments" }, byResult, byCards), undo),
      buttons,
    ),
    show() {
      words.show();
      extras.show();
      showButtons(state.byCards);
      byResult.ariaPressed = String(!state.byCards);
      byCards.ariaPressed = String(state.byCards);
      undo.ariaDisabled = String(!canUndo());
    },
  };
}
