// Forms and their fields.

import { h } from "../lib/dom.js";

/** @import { Attributes } from "../lib/dom.js" */

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @param {Attributes} attributes */
export function textBox(attributes) {
  const verbatim = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return h("input", { type: "text", ...verbatim, ...attributes });
}

/**
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 * @param {Attributes} [attributes]
 */
export function select(options, chosen, attributes = {}) {
  const option = (/** @type {string[]} */ [value, label]) =>
    h("option", { value, selected: value === chosen }, label);
  return h("select", attributes, options.map(option));
}

/**
 * @param {() => unknown} submit
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function form(submit, attributes, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    return submit();
  };
  return h("form", { onsubmit, ...attributes }, ...children);
}
