// Builds forms, labelled fields, text boxes and menus.

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { localNumbers, plainNumbers } from "../lib/typed-numbers.js";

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

/**
 * Build a text box that starts with `state[key]`, and writes back to it as the user types.
 * @template {string} Key
 * @param {Record<Key, string>} state
 * @param {Key} key
 * @param {Attributes} [attributes]
 * @param {() => unknown} [afterInput]
 */
export function textBoxFor(state, key, attributes = {}, afterInput) {
  const oninput = () => {
    state[key] = box.value;
    return afterInput?.();
  };
  const box = textBox({ ...attributes, oninput });
  box.value = state[key];
  return box;
}

/**
 * Build a text box for a number, like `textBoxFor`. The box shows the number in the user's
 * language, while `state[key]` holds it in the plain spelling of typed-numbers.js.
 * @type {typeof textBoxFor}
 */
export function numberBoxFor(state, key, attributes = {}, afterInput) {
  const shown = { text: localNumbers(state[key]) };
  return textBoxFor(shown, "text", { inputmode: "decimal", ...attributes }, () => {
    state[key] = plainNumbers(shown.text);
    return afterInput?.();
  });
}

/**
 * Build a labelled menu of the tables on offer.
 * @param {Pick<Api.Rules, "tables">} rules
 * @param {string} chosen
 * @param {(table: Api.TableRules) => unknown} choose
 */
export function tableField({ tables }, chosen, choose) {
  const onchange = () => choose(tables[menu.selectedIndex]);
  /** @type {HTMLSelectElement} */
  const menu = select(
    tables.map(({ name, title }) => [name, title]),
    chosen,
    { onchange },
  );
  return field(_("Table"), menu);
}
