// A button that asks for a file.

import { h } from "../lib/dom.js";
import { button } from "./button.js";

/** @import { Attributes } from "../lib/dom.js" */

/**
 * @param {string} label
 * @param {(...files: File[]) => unknown} take
 * @param {Attributes} [attributes]
 * @param {Attributes} [choice] The picker's own attributes, such as `accept` and `multiple`.
 */
export function fileButton(label, take, attributes, choice) {
  const onchange = () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    return files.length && take(...files);
  };
  const picker = h("input", { type: "file", hidden: true, ...choice, onchange });
  return [button(label, () => picker.click(), attributes), picker];
}
