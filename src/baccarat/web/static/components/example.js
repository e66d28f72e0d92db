// Shows a coup as a teaching example in Learn: its cards on the felt, with the explanation under
// them.

import { fill, h } from "../lib/dom.js";
import { notesList } from "./explanation.js";
import { handsView } from "./hands.js";

/** @param {Api.TableRules} table */
export function exampleView(table) {
  const hands = handsView(table.printed);
  const line = h("p", { class: "dealer-line" });
  const notes = h("div", { class: "example-notes" });
  return {
    element: h(
      "div",
      { class: "example" },
      h("div", { class: "felt" }, hands.element, line),
      notes,
    ),
    /**
     * @param {Coup | null} coup
     * @param {number} [shown] How many of the cards are face up. By default, all are.
     */
    show(coup, shown = coup?.frames.length ?? 0) {
      const frame = coup?.frames[shown - 1] ?? null;
      hands.show(frame);
      fill(line, frame?.result);
      fill(notes, coup && frame && notesList(frame, coup.bets));
    },
  };
}
