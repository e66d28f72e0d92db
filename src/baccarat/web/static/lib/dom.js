// Building elements. Text always goes in as text, never as markup.

import { _ } from "./i18n.js";

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens, and any error it throws is shown.
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), reporting(value));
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
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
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
 * Like `fill`, but the focus moves to the new element with the same `data-key`.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function refill(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute("data-key");
  fill(element, ...children);
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", class: "button", onclick, ...attributes }, label);
}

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
 * @param {string} title
 * @param {string} kind
 * @param {...(Child | Child[])} children
 */
export function panel(title, kind, ...children) {
  return h(
    "section",
    { class: `panel ${kind}`, "aria-label": title },
    h("h2", {}, title),
    ...children,
  );
}

/**
 * @param {string[]} headings
 * @param {(Child | Child[])[][]} rows Each starts with its own heading.
 */
export function figures(headings, rows) {
  const row = (/** @type {(Child | Child[])[]} */ [first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", {}, cell)),
    );
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h("table", { class: "figures" }, h("thead", {}, head), h("tbody", {}, rows.map(row)));
}

/** Tell a screen reader. @param {...string} sentences */
export function announce(...sentences) {
  // Added to the last few, so that quick cards queue up and do not cut each other off.
  const log = byId("announcer");
  log.append(h("p", {}, sentences.join(" ")));
  if (log.childElementCount > 6) log.firstElementChild?.remove();
}

/** Show a message until the next action, or with none take it away. @param {string} [message] */
export function notify(message) {
  const close = button("×", () => notify(), { class: "close", "aria-label": _("Close") });
  fill(byId("notice"), message && h("div", {}, h("p", {}, message), close));
}

/** A mistake that the user can put right, as against a fault in the page. */
export class Mistake extends Error {}

/**
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => unknown} action
 */
export function reporting(action) {
  return async (/** @type {Arguments} */ ...values) => {
    try {
      await action(...values);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      notify(error.message);
    }
  };
}

/**
 * Show only the answer to the latest request, however the answers arrive.
 * @template Answer
 * @param {(answer: Answer) => void} show
 * @param {HTMLElement} complaint Where a refusal goes.
 */
export function latest(show, complaint) {
  let turn = 0;
  return async (/** @type {Promise<Answer>} */ request) => {
    const mine = ++turn;
    try {
      const answer = await request;
      if (mine !== turn) return;
      fill(complaint);
      show(answer);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      if (mine === turn) fill(complaint, error.message);
    }
  };
}

export function complaintLine() {
  return h("p", { class: "complaint", role: "alert" });
}

/**
 * Ask before acting. The dialog stays open, with the reason, if the action is refused.
 * @param {string} title
 * @param {Child[]} content
 * @param {string} verb
 * @param {() => unknown} action
 */
export function ask(title, content, verb, action) {
  const complaint = complaintLine();
  const dialog = h("dialog", { "aria-label": title });
  dialog.addEventListener("close", () => dialog.remove());
  const settle = latest(() => dialog.close(), complaint);
  const confirm = h("button", { class: "button primary" }, verb);
  const submit = async () => {
    confirm.disabled = true;
    await settle((async () => action())());
    confirm.disabled = false;
  };
  const buttons = h(
    "div",
    { class: "row end" },
    button(_("Cancel"), () => dialog.close()),
    confirm,
  );
  document.body.append(
    fill(dialog, form(submit, {}, h("h2", {}, title), content, complaint, buttons)),
  );
  dialog.showModal();
  dialog.querySelector("input")?.select();
}

/**
 * Keys that work while the focus is inside `root`, and not in a text box.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function shortcuts(root, signal) {
  const press = (/** @type {KeyboardEvent} */ event) => {
    const { target, key } = event;
    if (event.repeat && key === "Enter") event.preventDefault();
    const typing = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = root.querySelector(`[aria-keyshortcuts="${CSS.escape(key.toUpperCase())}"]`);
    if (control instanceof HTMLElement && control.checkVisibility()) {
      event.preventDefault();
      control.click();
    }
  };
  byId("screen").addEventListener("keydown", press, { signal });
}
