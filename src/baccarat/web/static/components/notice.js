// Shows the notice, which is a message about the user's last action. It floats over the screen
// instead of pushing the content down, so that no control moves just as it is being pressed.

import { byId, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button } from "./button.js";

const CONTROLS = "a, button, input, select, summary, textarea";
const GAP_PX = 4;

/** Move the notice to the highest place where it covers no control, or else covers the least. */
function keepClearOfControls() {
  const notice = byId("notice");
  const { left, right, height } = notice.getBoundingClientRect();
  if (!height) return;
  const controls = [...document.querySelectorAll(CONTROLS)]
    .filter((control) => !notice.contains(control))
    .map((control) => control.getBoundingClientRect())
    .filter((box) => box.right > left && box.left < right);
  const coveredAt = (/** @type {number} */ top) =>
    controls
      .map((box) => Math.min(box.bottom, top + height) - Math.max(box.top, top))
      .reduce((sum, overlap) => sum + Math.max(0, overlap), 0);
  const highest = Math.max(0, byId("screen").getBoundingClientRect().top) + GAP_PX;
  const [best = 0] = [highest, ...controls.map((box) => box.bottom + GAP_PX)]
    .filter((top) => top >= highest && top + height <= innerHeight)
    .sort((a, b) => coveredAt(a) - coveredAt(b) || a - b);
  notice.style.top = `${best}px`;
}

// Place the notice again whenever the status line or the screen changes size, since controls move.
const resizing = new ResizeObserver(keepClearOfControls);
for (const id of ["status", "screen"]) resizing.observe(byId(id));

/**
 * Show a message until the user's next action. Without a message, remove the notice.
 * @param {string} [message]
 */
export function notify(message) {
  const close = button("×", () => notify(), { class: "close", "aria-label": _("Close") });
  fill(byId("notice"), message && h("div", {}, h("p", {}, message), close));
  keepClearOfControls();
}
