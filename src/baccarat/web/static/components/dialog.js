// A question that must be answered first.

import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { inquire, newInquiry } from "../lib/inquiry.js";
import { watch } from "../lib/state.js";
import { button } from "./button.js";
import { complaintLine } from "./complaint.js";
import { form } from "./fields.js";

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
  const inquiry = newInquiry();
  watch(inquiry, () => fill(complaint, inquiry.complaint));
  const confirm = h("button", { class: "button primary" }, verb);
  const submit = async () => {
    confirm.disabled = true;
    await inquire(inquiry, (async () => action())(), () => dialog.close());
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
