// Builds the masthead's menu of languages.

import { h } from "../lib/dom.js";
import { _, language, languages } from "../lib/i18n.js";

/** @param {(code: string) => unknown} choose */
export function languageMenu(choose) {
  const options = languages.map(({ code, name }) =>
    h("option", { value: code, lang: code, selected: code === language }, name),
  );
  const onchange = () => {
    const code = menu.value;
    // Show the current language until the switch has succeeded, because it may fail.
    menu.value = language;
    return choose(code);
  };
  /** @type {HTMLSelectElement} */
  const menu = h(
    "select",
    { "aria-label": _("Language"), "data-key": "language", onchange },
    options,
  );
  return menu;
}
