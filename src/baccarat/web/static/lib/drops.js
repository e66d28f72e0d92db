// Receives files that are dragged onto the page.

import { reportingErrors } from "./user-errors.js";

/**
 * Call `take` with the files that are dropped on a window. An iframe needs its own call, because
 * its events do not reach the page's window.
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
    // Clone the files, because a File from an iframe cannot be read once the iframe is removed.
    reportingErrors(take)(...structuredClone(files));
  });
}
