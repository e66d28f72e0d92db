// Modal dialogs: one that asks for confirmation, and one that only shows information.

import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { newRequestState, trackRequest } from "../lib/request-state.js";
import { watch } from "../lib/state.js";
import { button } from "./button.js";
import { fieldError } from "./field-error.js";
import { form } from "./fields.js";

/**
 * Open a dialog that runs `action` when the user confirms. If the action fails, the dialog stays
 * open and shows the reason.
 * @param {string} title
 * @param {Child[]} content
 * @param {string} verb The label of the confirming button.
 * @param {() => unknown} action
 */
export function askToConfirm(title, content, verb, action) {
  const errorLine = fieldError();
  const request = newRequestState();
  watch(request, () => fill(errorLine, request.errorMessage));
  const confirm = h("button", { class: "button primary" }, verb);
  const submit = async () => {
    confirm.disabled = true;
    await trackRequest(request, (async () => action())(), () => dialog.close());
    confirm.disabled = false;
    // Disabling the button took the focus from it.
    if (dialog.open && !dialog.contains(document.activeElement)) confirm.focus();
  };
  const buttons = h(
    "div",
    { class: "row end" },
    button(_("Cancel"), () => dialog.close()),
    confirm,
  );
  const dialog = open(title, form(submit, {}, h("h2", {}, title), content, errorLine, buttons));
  dialog.querySelector("input")?.select();
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function showInfo(title, ...content) {
  const close = h("div", { class: "row end" }, h("button", { class: "button" }, _("Close")));
  const heading = h("h2", { tabindex: -1, autofocus: true }, title);
  const dialog = open(
    title,
    form(() => dialog.close(), {}, heading, content, close),
  );
}

/**
 * @param {string} title
 * @param {HTMLElement} content
 */
function open(title, content) {
  const dialog = h("dialog", { "aria-label": title }, content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
