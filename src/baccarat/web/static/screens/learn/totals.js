// The lesson on adding up a hand. The user presses cards, and the server explains their total.

import { button } from "../../components/button.js";
import { cardPicture, rankFace, RANKS } from "../../components/card.js";
import { fieldError } from "../../components/field-error.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { unlessStarting } from "../../lib/engine.js";
import { _ } from "../../lib/i18n.js";
import { newRequestState, trackRequest } from "../../lib/request-state.js";
import { watch, whenNew } from "../../lib/state.js";
import { instruction, paragraphs } from "./lesson.js";

/** @import { RequestState } from "../../lib/request-state.js" */

/** @typedef {RequestState & { cards: string[], hand: Api.AddedHand | null }} Totals */

/** @param {Totals} state */
async function addUp(state) {
  const request = api("POST", "/total", { cards: state.cards.join(" ") });
  await trackRequest(state, request, (hand) => (state.hand = hand));
  // If the server did not respond, drop the new card. It was never shown, so it must not appear at
  // the next press.
  if (state.noAnswerCode && state.hand) state.cards = [...state.hand.cards];
}

/**
 * @param {Totals} state
 * @param {string} card
 */
function addCard(state, card) {
  state.cards = state.cards.length < 3 ? [...state.cards, card] : [card];
  return addUp(state);
}

async function open() {
  /** @type {Totals} */
  const state = { ...newRequestState(), cards: ["5h", "8s"], hand: null };
  await unlessStarting(addUp(state));
  return state;
}

/**
 * @param {Totals} state
 * @param {Visit} visit
 */
function view(state, { rules }) {
  const [cards, errorLine] = [h("div", { class: "lone-hand" }), fieldError()];
  const working = h("p", { class: "dealer-line", role: "status" });
  const showHand = whenNew((/** @type {Api.AddedHand} */ hand) => {
    fill(
      cards,
      hand.cards.map((card) => cardPicture(card)),
      h("span", { class: "total" }, hand.total),
    );
    fill(working, hand.explanation, hand.subtraction && h("span", {}, hand.subtraction));
  });
  watch(state, () => {
    if (state.hand) showHand(state.hand);
    fill(errorLine, state.errorMessage);
  });
  const picks = RANKS.map((rank, i) => {
    const label = [h("b", {}, rankFace(rank)), h("span", {}, `= ${rules.values[rank]}`)];
    return button(label, () => addCard(state, rank + "shcd"[i % 4]), { class: "pick" });
  });
  const text = paragraphs(
    rules.sentences.totals,
    _(
      "You can also take away 10 whenever the sum reaches it: 5 + 8 − 10 = 3. Counted that way, a court card is ten, and therefore nothing.",
    ),
    _("Suits do not count, and a hand cannot go bust."),
  );
  const invitation = instruction(_("Press a card to add it; a fourth starts a new hand."));
  return {
    text: [...text, invitation, h("div", { class: "picks" }, picks)],
    live: [h("div", { class: "felt" }, cards, working), errorLine],
  };
}

export const totalsLesson = { open, view, translate: addUp };
