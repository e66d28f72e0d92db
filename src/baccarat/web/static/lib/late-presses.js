// Ignores a press that was meant for a control that has just disappeared. Someone who taps a card
// until it turns, or double-clicks a dialog's button, often presses once too many. That press must
// not place a bet or record a coup with whatever control is now in the same spot.

/** A press counts as a repeat of the last one if it is this close to it in time and place. */
const [REPEAT_WITHIN_MS, REPEAT_WITHIN_PX] = [800, 48];

/**
 * The last press, and the control that it was meant for.
 * @type {{ control: Element | null, x: number, y: number, time: number }}
 */
let last = { control: null, x: 0, y: 0, time: 0 };

function controlHasGone() {
  return last.control?.getClientRects().length === 0;
}

/** @param {PointerEvent} event */
function recordPress({ target, clientX: x, clientY: y }) {
  const time = performance.now();
  const repeats =
    time - last.time < REPEAT_WITHIN_MS && Math.hypot(x - last.x, y - last.y) < REPEAT_WITHIN_PX;
  const control = target instanceof Element ? target.closest("button, a, [role=slider]") : null;
  last = { control: repeats && controlHasGone() ? last.control : control, x, y, time };
}

// Listen on the whole page, because the control may have been in a dialog or on the previous
// screen.
addEventListener("pointerdown", recordPress, { capture: true });

/** @param {HTMLElement} area */
export function ignoreLatePresses(area) {
  const ignore = (/** @type {MouseEvent} */ event) => {
    const byKeyboard = event.detail === 0;
    if (byKeyboard || !controlHasGone()) return;
    event.preventDefault();
    event.stopPropagation();
  };
  area.addEventListener("click", ignore, { capture: true });
}
