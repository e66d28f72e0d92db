// The first lesson, which deals a coup card by card.

import { button } from "../../components/button.js";
import { exampleView } from "../../components/example.js";
import { newSentences } from "../../components/explanation.js";
import { announce } from "../../lib/announcer.js";
import { api } from "../../lib/api.js";
import { fill } from "../../lib/dom.js";
import { unlessStarting } from "../../lib/engine.js";
import { _ } from "../../lib/i18n.js";
import { changed, watch } from "../../lib/state.js";
import { paragraphs, translateExample } from "./lesson.js";

/** @typedef {{ coup: Api.ExplainedCoup | null, shown: number }} Basics */

/** @returns {Promise<Basics>} */
async function open() {
  /** @type {Basics} */
  const state = { coup: null, shown: 0 };
  const first = api("POST", "/explain", { cards: "2h 2s 3d 4c 5s" });
  await unlessStarting(
    first.then((coup) => changed(Object.assign(state, { coup, shown: coup.frames.length }))),
  );
  return state;
}

/** @param {Basics} state */
async function turnCard(state) {
  if (!state.coup || state.shown === state.coup.frames.length) {
    state.coup = /** @type {Api.ExplainedCoup} */ (await api("POST", "/explain", {}));
    state.shown = 0;
  }
  state.shown++;
  announce(...newSentences(state.coup, state.shown - 1, state.shown));
  changed(state);
}

/**
 * @param {Basics} state
 * @param {Visit} visit
 */
function view(state, { rules }) {
  const felt = exampleView();
  const next = button("", () => turnCard(state), { class: "button primary" });
  watch(state, () => {
    felt.show(state.coup, state.shown);
    fill(
      next,
      state.coup && state.shown < state.coup.frames.length ? _("Next card") : _("Deal a coup"),
    );
  });
  const text = paragraphs(
    _(
      "Two hands are dealt, called Player and Banker. Neither is yours: you bet on which will end closer to 9, or on a tie. One round is a coup.",
    ),
    _(
      "Nobody makes a decision after the bets are down. Fixed rules say when each hand takes a third card, and these lessons cover all of them.",
    ),
    rules.drawing[1],
  );
  return { text: [...text, next], live: [felt.element] };
}

export const basicsLesson = { open, view, translate: translateExample };
