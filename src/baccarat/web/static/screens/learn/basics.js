// The first lesson, which deals a coup card by card.

import { button } from "../../components/button.js";
import { exampleView } from "../../components/example.js";
import { newSentences } from "../../components/explanation.js";
import { announce } from "../../lib/announcer.js";
import { fill } from "../../lib/dom.js";
import { unlessStarting } from "../../lib/engine.js";
import { _ } from "../../lib/i18n.js";
import { changed, watch } from "../../lib/state.js";
import { explainAt, paragraphs, translateExample } from "./lesson.js";

/** @import { LessonVisit } from "./lesson.js" */

/** @typedef {{ coup: Api.ExplainedCoup | null, shown: number }} Basics */

/** @param {LessonVisit} visit */
async function open({ table }) {
  /** @type {Basics} */
  const state = { coup: null, shown: 0 };
  const first = explainAt(table, { cards: table.drawing.first_example });
  await unlessStarting(
    first.then((coup) => changed(Object.assign(state, { coup, shown: coup.frames.length }))),
  );
  return state;
}

/**
 * @param {Basics} state
 * @param {Api.TableRules} table
 */
async function turnCard(state, table) {
  if (!state.coup || state.shown === state.coup.frames.length) {
    state.coup = await explainAt(table);
    state.shown = 0;
  }
  state.shown++;
  announce(...newSentences(state.coup, state.shown - 1, state.shown));
  changed(state);
}

/**
 * @param {Basics} state
 * @param {LessonVisit} visit
 */
function view(state, { table }) {
  const felt = exampleView(table);
  const next = button("", () => turnCard(state, table), { class: "button primary" });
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
    table.drawing.sentences.order,
    ...table.differences,
  );
  return { text: [...text, next], live: [felt.element] };
}

export const basicsLesson = { open, view, translate: translateExample };
