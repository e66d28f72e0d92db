// A button that asks for a file.

import { h } from "../lib/dom.js";
import { button } from "./button.js";

/** @import { Attributes } from "../lib/dom.js" */

/**
 * @param {string} label
 * @param {(file: File) => unknown} take
 * @param {Attributes} [attributes]
 * @param {string} [accept]
 */
export function fileButton(label, take, attributes, accept) {
  const onchange = () => {
    const file = picker.files?.[0];
    picker.value = "";
    return file && take(file);
  };
  const picker = h("input", { type: "file", hidden: true, accept, onchange });
  return [button(label, () => picker.click(), attributes), picker];
}
