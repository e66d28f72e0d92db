// The squeeze, which is the custom of revealing a card slowly. The next card lies face down, and
// the user bends up its long edge, so that its pips show before its rank does. The bend runs from 0
// to 100, and the card turns over at 100.

import { cardCentre, colourOf, cornerIndex, edgeOf } from "../../components/card.js";
import { fill, h, svg } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { sideName } from "../../lib/sides.js";
import { changed } from "../../lib/state.js";
import { reveal } from "./dealing.js";
import { displayedCoup, handToSqueeze, isRevealing } from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/** The bend at which the pips show, and the bend at which the thumbs uncover the corner index. */
const [PIPS_AT, INDEX_AT] = [60, 90];
/** How much bend one tap or key press adds. */
const STEP = 20;
/** The percentage of the card's width that is folded back at full bend. */
const DEEPEST = 64;
/** A pointer that moves further than this is dragging, not tapping. */
const DRAG_THRESHOLD_PX = 5;
/** @type {Record<string, number>} */
const KEYS = {
  ArrowUp: STEP,
  ArrowRight: STEP,
  ArrowDown: -STEP,
  ArrowLeft: -STEP,
  End: 100,
  Enter: 100,
  " ": STEP,
  Home: -100,
};

/** @type {(state: TableState, bend: number) => void} */
function bendTo(state, bend) {
  if (bend >= 100) return reveal(state, 1);
  state.bend = Math.max(0, Math.round(bend));
  changed(state);
}

/**
 * Draw the card lying on its side, 140 by 100 units, with its near edge folded back.
 * @type {(card: string, bend: number) => Child[]}
 */
function bentCard(card, bend) {
  const depth = (bend * DEEPEST) / 100;
  const [fold, edge] = [100 - depth, 100 - 2 * depth];
  const back = svg(
    "svg",
    { width: 140, height: fold },
    svg("rect", { x: 2.5, y: 2.5, width: 135, height: 95, rx: 6, class: "back" }),
    svg("path", { d: "M70 14L122 50L70 86L18 50ZM70 30L99 50L70 70L41 50Z", class: "ornament" }),
  );
  if (!bend) return [back];
  const open = bend >= INDEX_AT;
  const face = svg(
    "g",
    { transform: "translate(70 50) rotate(90)" },
    cardCentre(card),
    open && cornerIndex(card, 0),
  );
  const thumbs = open
    ? []
    : [17, 123].map((cx) => svg("ellipse", { cx, cy: edge + 6, rx: 13, ry: 17, class: "thumb" }));
  const flap = svg(
    "svg",
    { y: edge, width: 140, height: depth, class: colourOf(card) },
    svg("rect", { width: 140, height: 100, rx: 8, class: "face" }),
    face,
  );
  return [
    back,
    flap,
    svg("rect", { y: fold - 3, width: 140, height: 3, class: "fold" }),
    ...thumbs,
  ];
}

/**
 * Describe for a screen reader only as much of the card as a sighted user can see.
 * @type {(card: string, bend: number) => string}
 */
function describeVisible(card, bend) {
  if (bend < PIPS_AT) return bend ? _("Nothing shows yet") : _("A card, face down");
  const edge = edgeOf(card);
  return edge === "frame"
    ? _("A picture's frame")
    : _("Pips along the edge: {count}", { count: edge });
}

/**
 * Build the face-down card that the user bends up.
 * @param {TableState} state
 * @param {HTMLElement} nextFocus The element that takes the focus once the last card is face up.
 */
export function squeezeView(state, nextFocus) {
  /**
   * Where the current drag began, with the bend and the number of face-up cards at that moment.
   * @type {{ y: number, bend: number, shown?: number } | null}
   */
  let grip = null;
  let dragged = false;
  const picture = svg("svg", { viewBox: "0 0 140 100", "aria-hidden": true });
  const card = h(
    "div",
    {
      class: "squeezed",
      role: "slider",
      tabindex: 0,
      "aria-orientation": "vertical",
      "aria-keyshortcuts": "ArrowUp",
      onpointerdown(/** @type {PointerEvent} */ event) {
        card.setPointerCapture(event.pointerId);
        grip = { y: event.clientY, bend: state.bend, shown: displayedCoup(state)?.shown };
        dragged = false;
      },
      onpointermove(/** @type {PointerEvent} */ event) {
        // One drag turns at most one card, however far it goes.
        if (!grip || grip.shown !== displayedCoup(state)?.shown) return;
        const pulled = grip.y - event.clientY;
        dragged ||= Math.abs(pulled) > DRAG_THRESHOLD_PX;
        if (dragged) bendTo(state, grip.bend + (100 * pulled) / card.offsetHeight);
      },
      onpointerup: () => (grip = null),
      onpointercancel: () => (grip = null),
      // Handle a tap on its click, not on pointerup. Otherwise the card could be gone by the time
      // of the click, which would then land on the layout.
      onclick(/** @type {MouseEvent} */ event) {
        const endsDrag = dragged && event.detail > 0;
        if (!endsDrag) bendTo(state, state.bend + STEP);
      },
      onkeydown(/** @type {KeyboardEvent} */ event) {
        if (!Object.hasOwn(KEYS, event.key)) return;
        event.preventDefault();
        if (!event.repeat) bendTo(state, state.bend + KEYS[event.key]);
      },
    },
    picture,
  );
  const hint = h("p", { class: "small" });
  const element = h("div", { class: "squeeze", hidden: true }, card, hint);

  let revealing = isRevealing(state);
  function show() {
    const [side, displayed] = [handToSqueeze(state), displayedCoup(state)];
    // Only a new coup takes the focus. A change of pace leaves it in the menu.
    const begins = !revealing && isRevealing(state);
    revealing = isRevealing(state);
    if (!side && document.activeElement === card) nextFocus.focus({ preventScroll: true });
    element.hidden = !side;
    if (!side || !displayed) return void fill(picture);
    const next = displayed.coup.cards[displayed.shown];
    const whose = _("{hand}'s card", { hand: sideName(side) });
    fill(picture, bentCard(next, state.bend));
    fill(hint, h("b", {}, whose), _("Drag the edge up, tap it, or press ↑."));
    Object.assign(card, {
      ariaLabel: whose,
      ariaValueNow: String(state.bend),
      ariaValueText: describeVisible(next, state.bend),
    });
    if (begins) card.focus({ preventScroll: true });
  }
  return { element, show };
}
