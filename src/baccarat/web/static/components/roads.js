// Draws the roads, which are baccarat's traditional scoreboards. The bead plate and the big road
// record the winners, three derived roads mark patterns in the big road, and the ask road shows
// which marks would come next. The server works out every mark's position.
//
// Colour is never the only sign: each mark also has a letter, or a size or weight of its own.

import { fill, h, svg } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { sideName, WINNERS } from "../lib/sides.js";
import { reportingErrors } from "../lib/user-errors.js";

/**
 * What a scorecard may know about a coup, besides its winner and its pairs.
 * @typedef {Pick<Api.Entry, "winning_total" | "natural" | "misdeal">} BeadFacts
 */

const CELL = 20;
const ROWS = 6;
/** How many of a road's latest marks are described to a screen reader. */
const MARKS_DESCRIBED = 12;
/** @type {DerivedRoad[]} */
const DERIVED = ["big_eye_boy", "small_road", "cockroach_pig"];

/** @param {Api.Bead} cell */
function pairDots(cell) {
  return [
    cell.banker_pair && svg("circle", { cx: -6.5, cy: -6.5, r: 3, class: "pair banker" }),
    cell.player_pair && svg("circle", { cx: 6.5, cy: 6.5, r: 3, class: "pair player" }),
  ];
}

/**
 * Draw one mark of the bead plate.
 * @param {Api.Bead} cell
 * @param {BeadFacts} [facts]
 */
function bead(cell, facts) {
  const [winner, total] = [cell.winner ?? "tie", facts?.winning_total ?? ""];
  const lettering = total === "" ? { y: 3.7, class: "light" } : { y: 3, class: "light tiny" };
  return [
    facts?.natural && svg("circle", { r: 9.9, class: "natural" }),
    svg("circle", { r: facts?.natural ? 7.6 : 8.7, class: `solid ${winner}` }),
    svg("text", lettering, `${sideName(winner)[0]}${total}`),
    ...pairDots(cell),
    facts?.misdeal && svg("circle", { cx: 6, cy: -6, r: 4, class: "misdeal" }),
    facts?.misdeal && svg("text", { x: 6, y: -3.2, class: "light tiny" }, "!"),
  ];
}

/** @type {(cell: Api.Bead, facts?: BeadFacts) => string} */
function beadWords(cell, facts) {
  return [
    sideName(cell.winner ?? "tie"),
    String(facts?.winning_total ?? ""),
    facts?.natural && _("Natural"),
    facts?.misdeal && _("Misdeal"),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * Draw one mark of the big road: a ring for the winner, with a stroke and a count for ties after
 * it.
 * @param {Api.Ring} cell
 */
function ring(cell) {
  const { winner, ties } = cell;
  const count = [
    svg("circle", { r: 4.8, class: "solid tie" }),
    svg("text", { y: 2.8, class: "light tiny" }, ties),
  ];
  return [
    winner && svg("circle", { r: 7.7, class: `line ${winner}` }),
    winner && svg("text", { y: 3.4, class: `solid ${winner} inner` }, sideName(winner)[0]),
    ties > 0 && svg("path", { d: "M-9 9L-4 4M4-4L9-9", class: "line tie" }),
    (ties > 1 || !winner) && svg("g", { transform: winner && "translate(5 -5)" }, count),
    ...pairDots(cell),
  ];
}

/**
 * Draw one mark of a derived road. A red mark is larger or heavier than a blue one.
 * @param {DerivedRoad} road
 * @param {Colour} colour
 */
function mark(road, colour) {
  if (road === "small_road")
    return svg("circle", { r: colour === "red" ? 8.5 : 5, class: `solid ${colour}` });
  const line = { class: `line ${colour}` };
  return road === "big_eye_boy"
    ? svg("circle", { r: 6.3, ...line })
    : svg("path", { d: "M-6 6L6-6", ...line });
}

/** @param {Colour | null} colour */
function colourName(colour) {
  return colour ? { red: _("red"), blue: _("blue") }[colour] : _("none");
}

/**
 * @param {string} name
 * @param {string} title
 */
function boardView(name, title) {
  const board = h("div", { class: "board", role: "img", tabindex: 0 });
  // Keep the newest marks in view, also when the board is first laid out or is resized.
  const toEnd = () => board.scrollTo({ left: board.scrollWidth });
  new ResizeObserver(toEnd).observe(board);
  return {
    element: h("div", { class: `road ${name}` }, h("h3", {}, title), board),
    /**
     * @template {Cell} C
     * @param {C[]} cells
     * @param {(cell: C, index: number) => Child | Child[]} draw
     * @param {(cell: C, index: number) => string} describe
     */
    show(cells, draw, describe) {
      const columns = Math.max(1, ...cells.map((cell) => cell.column + 1));
      const at = (/** @type {C} */ cell) =>
        `translate(${(cell.column + 0.5) * CELL} ${(cell.row + 0.5) * CELL})`;
      const picture = svg(
        "svg",
        { viewBox: `0 0 ${columns * CELL} ${ROWS * CELL}` },
        cells.map((cell, i) => svg("g", { transform: at(cell), "data-index": i }, draw(cell, i))),
      );
      picture.style.setProperty("--columns", String(columns));
      const marks = cells.map(describe).slice(-MARKS_DESCRIBED).join(", ") || _("none");
      board.ariaLabel = _("{road}. The latest marks: {marks}", { road: title, marks });
      fill(board, picture);
      toEnd();
    },
  };
}

/** @param {HTMLElement} [pager] */
export function roadsView(pager) {
  const titles = {
    big_eye_boy: _("Big eye boy"),
    small_road: _("Small road"),
    cockroach_pig: _("Cockroach pig"),
  };
  const beads = boardView("bead_plate", _("Bead plate"));
  const big = boardView("big_road", _("Big road"));
  const derived = DERIVED.map((road) => boardView(road, titles[road]));
  const asked = h("div", { class: "asked" });
  const tally = h("p", { class: "tally" });
  const runSentence = h("span", { class: "run" });
  const element = h(
    "section",
    { class: "panel roads", "aria-label": _("Roads") },
    h("h2", { class: "spoken" }, _("Roads")),
    [beads, big, ...derived].map((board) => board.element),
    h("div", { class: "road ask" }, h("h3", {}, _("Ask road")), asked),
    h(
      "div",
      { class: "roads-foot small" },
      tally,
      pager,
      h("p", {}, runSentence, " ", _("The roads record the past. They predict nothing.")),
    ),
  );

  /**
   * @param {Api.Roads} roads
   * @param {Side} side
   */
  function askRow(roads, side) {
    const marks = DERIVED.map((road) => {
      const colour = roads.ask[side][road];
      const label = { role: "img", "aria-label": `${titles[road]}: ${colourName(colour)}` };
      return svg(
        "svg",
        { viewBox: "-10 -10 20 20", ...label },
        colour ? mark(road, colour) : svg("path", { d: "M-4 0H4", class: "line" }),
      );
    });
    return h("p", {}, h("span", {}, _("If {hand} wins next", { hand: sideName(side) })), marks);
  }

  /**
   * Redraw every road and the count of wins.
   * @param {Api.Roads} roads
   * @param {string | null} [run] The sentence on how unusual the latest run is, if there is one.
   * @param {BeadFacts[]} [facts] One for each mark of the bead plate.
   */
  function show(roads, run, facts = []) {
    fill(runSentence, run ?? "");
    beads.show(
      roads.bead_plate,
      (cell, i) => bead(cell, facts[i]),
      (cell, i) => beadWords(cell, facts[i]),
    );
    big.show(roads.big_road, ring, (cell) => beadWords(cell));
    DERIVED.forEach((road, i) =>
      derived[i].show(
        roads[road],
        (cell) => mark(road, cell.colour),
        (cell) => colourName(cell.colour),
      ),
    );
    fill(asked, askRow(roads, "banker"), askRow(roads, "player"));
    const wins = (/** @type {Winner} */ side) =>
      roads.bead_plate.filter((cell) => cell.winner === side).length;
    fill(
      tally,
      WINNERS.map((side) => h("span", { class: side }, `${sideName(side)} ${wins(side)}`)),
    );
  }

  /** @param {(index: number) => unknown} action It is given the index of the pressed bead. */
  function onBeadPress(action) {
    const press = (/** @type {Event} */ { target }) => {
      const index = target instanceof Element && target.closest("g")?.getAttribute("data-index");
      return index && action(Number(index));
    };
    beads.element.addEventListener("click", reportingErrors(press));
  }
  return { element, show, onBeadPress };
}
