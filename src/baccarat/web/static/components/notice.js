// The message that floats over the screen.

import { byId, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button } from "./button.js";

/** Show a message until the next action, or with none take it away. @param {string} [message] */
export function notify(message) {
  const close = button("×", () => notify(), { class: "close", "aria-label": _("Close") });
  fill(byId("notice"), message && h("div", {}, h("p", {}, message), close));
}
