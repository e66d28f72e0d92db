// A refusal, shown beside what was refused.

import { h } from "../lib/dom.js";

export function fieldError() {
  return h("p", { class: "complaint", role: "alert" });
}
