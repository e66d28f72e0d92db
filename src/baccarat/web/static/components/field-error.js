// Builds the line that shows an error next to the input that caused it. It starts empty.

import { h } from "../lib/dom.js";

export function fieldError() {
  return h("p", { class: "complaint", role: "alert" });
}
