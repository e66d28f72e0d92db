// A coup as an example.

import { fill, h } from "../lib/dom.js";
import { notesList } from "./explanation.js";
import { handsView } from "./hands.js";

/** Cards on felt with the explanation under them, for the screens that teach. */
export function exampleView() {
  const hands = handsView();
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
     * @param {number} [shown]
     */
    show(coup, shown = coup?.frames.length ?? 0) {
      const frame = coup?.frames[shown - 1] ?? null;
      hands.show(frame);
      fill(line, frame?.result);
      fill(notes, coup && frame && notesList(frame, coup.bets));
    },
  };
}
