// Builds a button that opens the browser's file picker.

import { h } from "../lib/dom.js";
import { button } from "./button.js";

/** @import { Attributes } from "../lib/dom.js" */

/**
 * Build a button that lets the user choose files, and passes them to `take`.
 * @param {string} label
 * @param {(...files: File[]) => unknown} take
 * @param {Attributes} [attributes]
 * @param {Attributes} [choice] Attributes for the hidden file input, such as `accept` and
 *   `multiple`.
 */
export function fileButton(label, take, attributes, choice) {
  const onchange = () => {
    const files = [...(picker.files ?? [])];
    // Clear the input, so that choosing the same file again also fires a change event.
    picker.value = "";
    return files.length && take(...files);
  };
  const picker = h("input", { type: "file", hidden: true, ...choice, onchange });
  return [button(label, () => picker.click(), attributes), picker];
}
