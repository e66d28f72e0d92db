// Helpers that build DOM elements. They insert strings as text, never as HTML, so a user's text
// cannot inject markup.

import { reportingErrors } from "./user-errors.js";

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Set the element's attributes and children. Attributes that are null, undefined or false are left
 * out, except that an `aria-` attribute is written as "false".
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function, as in `onclick`, becomes an event listener. If it
 *   throws a `UserError`, the message is shown to the user (see components/notice.js).
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name.slice(2), reportingErrors(value));
    else if (
      value !== null &&
      value !== undefined &&
      (value !== false || name.startsWith("aria-"))
    ) {
      element.setAttribute(name, String(value));
    }
  }
  return fill(element, ...children);
}

/**
 * Create an HTML element, as in `h("p", { class: "small" }, "Some text")`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * Create an SVG element, in the same way as `h`.
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replace the element's children and return the element. Empty values are skipped, but 0 is not.
 * @template {Element} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(
    ...present.map((child) => (child instanceof Node ? child : String(child))),
  );
  return element;
}

/**
 * Replace the children like `fill`, and move the focus to the new child that has the same
 * `data-key` as the one that had it.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function refill(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute("data-key");
  fill(element, ...children);
  const replacement = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (replacement instanceof HTMLElement) replacement.focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
