// Files that are dragged onto the page.

import { reporting } from "./mistakes.js";

/**
 * A frame has a window of its own, and its events do not reach the page's.
 * @param {Window} target
 * @param {(...files: File[]) => unknown} take
 */
export function acceptDrops(target, take) {
  target.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  target.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    // A frame's own File can no longer be read once the frame is gone.
    reporting(take)(...structuredClone(files));
  });
}
