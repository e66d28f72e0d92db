// Builds the line in the footer that says whether the static site is ready for use offline.

import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { keepOfflineCopy, offlineCopy } from "../lib/offline-copy.js";
import { watch } from "../lib/state.js";
import { button } from "./button.js";

export function offlineLine() {
  const line = h("p", { class: "offline-line" });
  const retry = button(_("Try again"), keepOfflineCopy, { class: "button slim" });
  const words = {
    none: [],
    fetching: [_("Downloading for use offline…")],
    ready: [_("Ready for use offline.")],
    failed: [_("Not ready for use offline."), " ", retry],
  };
  watch(offlineCopy, () => fill(line, words[offlineCopy.state]));
  return line;
}
