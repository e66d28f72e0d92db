// Any cards: what happens next and why. The address always names the hand on show.

import { button } from "../../components/button.js";
import { rankFace, RANKS } from "../../components/card.js";
import { chartView } from "../../components/chart.js";
import { newSentences } from "../../components/explanation.js";
import { field, form, textBoxFor } from "../../components/fields.js";
import { announce } from "../../lib/announcer.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { _, percent } from "../../lib/i18n.js";
import { inquire } from "../../lib/inquiry.js";
import { sideName, SIDES, WINNERS } from "../../lib/sides.js";
import { liveExample, newExample, paragraphs } from "./lesson.js";

/** @import { Example } from "./lesson.js" */

/** @typedef {Example & Record<"order" | Side, string>} AnyCards */

/** @param {string[]} cards */
function written(cards) {
  return cards.join(" ").replaceAll("T", "10");
}

/**
 * @param {AnyCards} state
 * @param {{ cards: string } | Record<Side, string>} given
 * @param {AbortSignal} signal
 */
function explain(state, given, signal) {
  const blank = "cards" in given && !given.cards.trim();
  /** @type {Promise<Api.ExplainedCoup | null>} */
  const request = blank ? Promise.resolve(null) : api("POST", "/explain", given);
  return inquire(state, request, (coup) => {
    const cards = coup?.cards ?? [];
    state.coup = coup;
    state.order = written(cards);
    for (const side of SIDES) state[side] = written(coup?.[side].cards ?? []);
    if (coup) announce(...newSentences(coup, 0, cards.length), coup.next ? coup.result : "");
    if (!signal.aborted) history.replaceState(null, "", `#/hand/${cards.join("-")}`);
  });
}

/** @param {Visit} visit */
async function open({ path, signal }) {
  /** @type {AnyCards} */
  const state = { ...newExample(), order: path[1] ?? "2 2 3 4", player: "", banker: "" };
  await explain(state, { cards: state.order }, signal);
  return state;
}

function copyLink() {
  const copied = h("span", { class: "small", role: "status" });
  const copy = async () => {
    await navigator.clipboard.writeText(location.href);
    fill(copied, _("The link is copied."));
    setTimeout(() => fill(copied), 3000);
  };
  return [button(_("Copy link"), copy), copied];
}

/**
 * @param {AnyCards} state
 * @param {AbortSignal} signal
 */
function cardButtons(state, signal) {
  // Quick presses wait their turn, so that each adds to the cards before it.
  let queue = Promise.resolve();
  const change = (/** @type {(cards: string[]) => string[]} */ next) =>
    (queue = queue.then(() =>
      explain(state, { cards: next(state.coup?.cards ?? []).join(" ") }, signal),
    ));
  const picks = RANKS.map((rank) =>
    button(h("b", {}, rankFace(rank)), () => change((cards) => [...cards, rank]), {
      class: "pick",
    }),
  );
  return [
    h("div", { class: "picks" }, picks),
    h(
      "div",
      { class: "row" },
      button(_("Undo"), () => change((cards) => cards.slice(0, -1))),
      button(_("Clear"), () => change(() => [])),
      copyLink(),
    ),
  ];
}

/**
 * @param {AnyCards} state
 * @param {AbortSignal} signal
 */
function cardForms(state, signal) {
  const keys = /** @type {const} */ (["order", "player", "banker"]);
  const boxes = keys.map((key) => textBoxFor(state, key, { maxlength: 100 }));
  const [order, player, banker] = boxes;
  const submit = () => h("button", { class: "button" }, _("Explain"));
  const explainOrder = () => explain(state, { cards: state.order }, signal);
  const explainHands = () => explain(state, { player: state.player, banker: state.banker }, signal);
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
 * @param {Visit} visit
 */
function view(state, { rules, signal }) {
  const [chart, forms] = [chartView(rules), cardForms(state, signal)];
  const chances = h("p", { class: "chances" });
  const [felt, complaint] = liveExample(state, () => {
    forms.show();
    chart.light(state.coup?.frames.at(-1)?.chart_cell);
    fill(chances, state.coup?.next && chancesWords(state.coup));
  });
  const text = paragraphs(
    _(
      "Press cards in the order they leave the shoe, or type them, to see what happens next and why. Each hand has a link of its own.",
    ),
  );
  return {
    text: [...text, ...cardButtons(state, signal), ...forms.elements, complaint],
    live: [felt, chances, h("div", { class: "panel" }, chart.element)],
  };
}

export const anyCardsLesson = { open, view };
