// Shows a link in a dialog, with a button that copies it.

import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button } from "./button.js";
import { showInfo } from "./dialog.js";
import { field, textBox } from "./fields.js";

/**
 * Copy text to the clipboard, and return whether that worked. A page on plain HTTP has no clipboard
 * API, and any browser may refuse.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} title
 * @param {string} about
 * @param {string} address
 */
export function showLink(title, about, address) {
  const link = textBox({ readonly: true, value: address });
  const outcome = h("p", { role: "status" });
  const copy = async () => {
    link.select();
    // Fall back on execCommand, which copies the selection and also works on plain HTTP.
    const copied = (await copyText(address)) || document.execCommand("copy");
    fill(
      outcome,
      copied
        ? _("The link is copied.")
        : _("The browser would not copy the link. Select it and copy it yourself."),
    );
  };
  showInfo(
    title,
    h("p", {}, about),
    h("div", { class: "row grow" }, field(_("Link"), link), button(_("Copy"), copy)),
    outcome,
  );
}
