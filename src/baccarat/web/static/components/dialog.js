// A question that must be answered first.

import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button } from "./button.js";
import { complaintLine, latest } from "./complaint.js";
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
