// The "Any cards" lesson. The user enters cards, and the server says what happens next and why. The
// address always names the cards that are shown, so that they can be linked to.

import { button } from "../../components/button.js";
import { rankFace, RANKS } from "../../components/card.js";
import { chartView } from "../../components/chart.js";
import { newSentences } from "../../components/explanation.js";
import { field, form, textBoxFor } from "../../components/fields.js";
import { copyText, showLink } from "../../components/link-dialog.js";
import { announce } from "../../lib/announcer.js";
import { fill, h } from "../../lib/dom.js";
import { handLink } from "../../lib/hand-link.js";
import { _, percent } from "../../lib/i18n.js";
import { trackRequest } from "../../lib/request-state.js";
import { sideName, SIDES, WINNERS } from "../../lib/sides.js";
import { changed, enqueue } from "../../lib/state.js";
import { explainAt, liveExample, newExample, paragraphs, translateExample } from "./lesson.js";

/** @import { Example, LessonVisit } from "./lesson.js" */

/**
 * `order`, `player` and `banker` are the three text boxes, as typed. `byHands` says whether the
 * user last typed in one of the two hands' boxes, and not in the box for shoe order.
 * @typedef {Example & Record<"order" | Side, string> & { byHands: boolean }} AnyCards
 */

/**
 * Write cards as the text boxes show them, with 10 in place of T.
 * @param {string[]} cards
 */
function cardsAsText(cards) {
  return cards.map((card) => card.replace(/^T(?=[shdc]?$)/, "10")).join(" ");
}

/**
 * Return whether the typed cards start with those of the coup that is shown, as they do when the
 * user has added one card too many.
 * @param {AnyCards} state
 */
function addsToCoup({ coup, byHands, ...typed }) {
  if (!coup) return false;
  /** @type {(text: string, cards: string[]) => boolean} */
  const startsWith = (text, cards) => `${text} `.startsWith(`${cardsAsText(cards)} `);
  return byHands
    ? SIDES.every((side) => startsWith(typed[side], coup[side].cards))
    : startsWith(typed.order, coup.cards);
}

/**
 * Have the server explain the typed cards, and rewrite all three boxes from its answer. The boxes
 * are left alone if the cards are refused, or if the user has typed more meanwhile.
 * @param {AnyCards} state
 * @param {LessonVisit} visit
 */
async function explain(state, visit) {
  const typed = () => JSON.stringify([state.order, state.player, state.banker]);
  const [{ order, player, banker, byHands }, asked] = [state, typed()];
  const blank = !(byHands ? player + banker : order).trim();
  /** @type {Promise<Api.ExplainedCoup | null>} */
  const request = blank
    ? Promise.resolve(null)
    : explainAt(visit.table, byHands ? { player, banker } : { cards: order });
  await trackRequest(state, request, (coup) => {
    state.coup = coup;
    if (coup) announce(...newSentences(coup, 0, coup.cards.length), coup.next ? coup.result : "");
    if (typed() !== asked) return;
    Object.assign(state, { order: cardsAsText(coup?.cards ?? []), byHands: false });
    for (const side of SIDES) state[side] = cardsAsText(coup?.[side].cards ?? []);
  });
  if (state.errorMessage && (state.noAnswerCode || !addsToCoup(state)))
    changed(Object.assign(state, { coup: null }));
  // If the server did not respond, leave the address alone, so that a reload asks for the same
  // cards again.
  if (state.noAnswerCode) return;
  const address = handLink(state.coup?.cards ?? [], visit.table.name, visit.rules);
  if (!visit.signal.aborted) history.replaceState(null, "", address);
}

/** @param {LessonVisit} visit */
async function open(visit) {
  const ranks = visit.table.drawing.first_example.split(" ").map((card) => card[0]);
  const order = visit.path[1] ?? ranks.slice(0, 4).join(" ");
  /** @type {AnyCards} */
  const state = { ...newExample(), order, player: "", banker: "", byHands: false };
  await explain(state, visit);
  return state;
}

/** @param {AnyCards} state */
function copyLink(state) {
  const copied = h("span", { class: "small", role: "status" });
  const copy = async () => {
    if (!state.coup) return;
    if (!(await copyText(location.href)))
      return showLink(_("Copy link"), _("The link holds these cards."), location.href);
    fill(copied, _("The link is copied."));
    setTimeout(() => fill(copied), 3000);
  };
  const press = button(_("Copy link"), copy);
  return { elements: [press, copied], show: () => (press.ariaDisabled = String(!state.coup)) };
}

/**
 * @param {AnyCards} state
 * @param {LessonVisit} visit
 * @param {HTMLElement[]} more
 */
function cardButtons(state, visit, more) {
  // Presses are queued, so that each one builds on the typed cards and on the presses before it.
  const change = (/** @type {(cards: string[]) => string[]} */ next) =>
    enqueue(state, async () => {
      // Only the server reads cards. Its answer rewrites typed names as one word for each card.
      const isTyped = state.order !== cardsAsText(state.coup?.cards ?? []);
      if (state.byHands || isTyped) await explain(state, visit);
      if (state.byHands) return;
      state.order = cardsAsText(next(state.order.split(/[\s,-]+/).filter(Boolean)));
      await explain(state, visit);
      // Remove a refused card from the box, so that Undo takes back a card that is really on the
      // table.
      if (state.errorMessage && state.coup)
        changed(Object.assign(state, { order: cardsAsText(state.coup.cards) }));
    });
  const clear = () => {
    state.byHands = false;
    return change(() => []);
  };
  const picks = RANKS.map((rank) =>
    button(h("b", {}, rankFace(rank)), () => change((cards) => [...cards, rank]), {
      class: "pick",
    }),
  );
  const undo = button(_("Undo"), () => change((cards) => cards.slice(0, -1)));
  return [
    h("div", { class: "picks" }, picks),
    h("div", { class: "row" }, undo, button(_("Clear"), clear), more),
  ];
}

/**
 * @param {AnyCards} state
 * @param {LessonVisit} visit
 */
function cardForms(state, visit) {
  const keys = /** @type {const} */ (["order", "player", "banker"]);
  const boxes = keys.map((key) =>
    textBoxFor(state, key, { maxlength: 200 }, () => (state.byHands = key !== "order")),
  );
  const [order, player, banker] = boxes;
  const submit = () => h("button", { class: "button" }, _("Explain"));
  const explainOrder = () => explain(Object.assign(state, { byHands: false }), visit);
  const explainHands = () => explain(Object.assign(state, { byHands: true }), visit);
  return {
    elements: [
      form(explainOrder, { class: "row grow" }, field(_("Cards in shoe order"), order), submit()),
      form(
        explainHands,
        { class: "row grow" },
        field(_("Player's cards"), player),
        field(_("Banker's cards"), banker),
        submit(),
      ),
    ],
    show: () => keys.forEach((key, i) => (boxes[i].value = state[key])),
  };
}

/** @param {Api.ExplainedCoup} coup */
function chancesWords(coup) {
  const shares = WINNERS.map((side) => `${sideName(side)} ${percent(coup.chances[side])}`);
  return _("Chances from here, in an otherwise full shoe: {chances}.", {
    chances: shares.join("; "),
  });
}

/**
 * @param {AnyCards} state
 * @param {LessonVisit} visit
 */
function view(state, visit) {
  const [chart, forms] = [chartView(visit.table.drawing), cardForms(state, visit)];
  const link = copyLink(state);
  const chances = h("p", { class: "chances" });
  const [felt, errorLine] = liveExample(state, visit.table, () => {
    forms.show();
    link.show();
    chart.light(state.coup?.frames.at(-1)?.chart_cell);
    fill(chances, state.coup?.next && chancesWords(state.coup));
  });
  const text = paragraphs(
    _(
      "Press cards in the order they leave the shoe, or type them, to see what happens next and why. Each hand has a link of its own.",
    ),
    ...(Object.keys(visit.table.printed).length > 0
      ? [_("Enter a printed card too, in its place.")]
      : []),
  );
  return {
    text: [...text, ...cardButtons(state, visit, link.elements), ...forms.elements, errorLine],
    live: [felt, chances, h("div", { class: "panel" }, chart.element)],
  };
}

/**
 * @param {AnyCards} state
 * @param {LessonVisit} visit
 */
async function translate(state, visit) {
  if (state.errorMessage) await explain(state, visit);
  await translateExample(state, visit);
}

export const anyCardsLesson = { open, view, translate };
