// A press that was aimed at something which has just gone must not act on what replaces it.
// Someone who taps a card until it turns, or double-clicks a dialog's button, presses too often.

/** A press repeats the last one if it comes within this many milliseconds and pixels. */
const [REPEAT_WITHIN_MS, REPEAT_WITHIN_PX] = [800, 48];

/** @type {{ control: Element | null, x: number, y: number, time: number }} */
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

// On the whole page, because what has gone may be a dialog or the screen before this one.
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
