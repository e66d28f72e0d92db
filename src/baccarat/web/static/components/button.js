// Builds a button with `type="button"`, so that it does not submit a form around it.

import { h } from "../lib/dom.js";

/** @import { Attributes } from "../lib/dom.js" */

/**
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", class: "button", onclick, ...attributes }, label);
}
