// A press that was aimed at something which has just gone must not act on what replaces it.
// Someone who taps a card until it turns, or double-clicks a dialog's button, presses too often.

/** A press repeats the last one if it comes within this many milliseconds and pixels. */
const [SOON, NEAR] = [800, 48];

/** @type {{ aim: Element | null, x: number, y: number, time: number }} */
let last = { aim: null, x: 0, y: 0, time: 0 };

function aimHasGone() {
  return last.aim?.getClientRects().length === 0;
}

/** @param {PointerEvent} event */
function notePress({ target, clientX: x, clientY: y }) {
  const time = performance.now();
  const repeats = time - last.time < SOON && Math.hypot(x - last.x, y - last.y) < NEAR;
  const control = target instanceof Element ? target.closest("button, a, [role=slider]") : null;
  last = { aim: repeats && aimHasGone() ? last.aim : control, x, y, time };
}

// On the whole page, because what has gone may be a dialog or the screen before this one.
addEventListener("pointerdown", notePress, { capture: true });

/** @param {HTMLElement} area */
export function ignoreLatePresses(area) {
  const ignore = (/** @type {MouseEvent} */ event) => {
    const byKeyboard = event.detail === 0;
    if (byKeyboard || !aimHasGone()) return;
    event.preventDefault();
    event.stopPropagation();
  };
  area.addEventListener("click", ignore, { capture: true });
}
