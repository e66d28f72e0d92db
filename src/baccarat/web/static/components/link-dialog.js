// A link for the user to copy.

import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button } from "./button.js";
import { tell } from "./dialog.js";
import { field, textBox } from "./fields.js";

/** Whether it was copied. A page on plain HTTP has no clipboard, and any browser may refuse. @param {string} text */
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
    // The older command copies the selection, and works on plain HTTP too.
    const copied = (await copyText(address)) || document.execCommand("copy");
    fill(
      outcome,
      copied
        ? _("The link is copied.")
        : _("The browser would not copy the link. Select it and copy it yourself."),
    );
  };
  tell(
    title,
    h("p", {}, about),
    h("div", { class: "row grow" }, field(_("Link"), link), button(_("Copy"), copy)),
    outcome,
  );
}
