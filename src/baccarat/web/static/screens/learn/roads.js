// The lesson on reading the roads. It draws them for results that the user types or presses.

import { button } from "../../components/button.js";
import { fieldError } from "../../components/field-error.js";
import { field, textBoxFor } from "../../components/fields.js";
import { roadsView } from "../../components/roads.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { unlessStarting } from "../../lib/engine.js";
import { _ } from "../../lib/i18n.js";
import { newRequestState, trackRequest } from "../../lib/request-state.js";
import { sideName, WINNERS } from "../../lib/sides.js";
import { watch, whenNew } from "../../lib/state.js";
import { paragraphs } from "./lesson.js";

/** @import { RequestState } from "../../lib/request-state.js" */

/** @typedef {RequestState & { results: string, roads: Api.Roads | null }} Charting */

/** @param {Charting} state */
function chartResults(state) {
  const request = api("POST", "/roads", { results: state.results });
  return trackRequest(state, request, (roads) => (state.roads = roads));
}

async function open() {
  /** @type {Record<string, Winner>} */
  const winners = { B: "banker", P: "player", T: "tie" };
  const results = "BBPPPBPBBTBBBBBBPPBPPPT".replace(/./g, (letter) => sideName(winners[letter])[0]);
  /** @type {Charting} */
  const state = { ...newRequestState(), results, roads: null };
  await unlessStarting(chartResults(state));
  return state;
}

/** @param {Charting} state */
function view(state) {
  const [roads, errorLine] = [roadsView(), fieldError()];
  const showRoads = whenNew(roads.show);
  watch(state, () => {
    if (state.roads) showRoads(state.roads);
    roads.element.hidden = Boolean(state.noAnswerCode);
    fill(errorLine, state.errorMessage);
  });
  const results = textBoxFor(state, "results", { maxlength: 500 }, () => chartResults(state));
  const adders = WINNERS.map((side) =>
    button(`+ ${sideName(side)}`, () => {
      state.results += sideName(side)[0];
      results.value = state.results;
      return chartResults(state);
    }),
  );
  const text = paragraphs(
    _(
      "The bead plate shows every coup in order. The big road starts a new column whenever the winner changes, and marks ties with a green stroke. Dots mark pairs.",
    ),
    _(
      "The three small roads compare the big road with itself one, two and three columns back. A heavy red mark means that its shape repeats, and a light blue one that it does not. The ask road shows the marks that would come next.",
    ),
    _("The cards do not remember who won. A streak says nothing about the next coup."),
  );
  return {
    text: [...text, field(_("Results"), results), errorLine, h("div", { class: "row" }, adders)],
    live: [roads.element],
  };
}

export const roadsLesson = { open, view, translate: chartResults };
