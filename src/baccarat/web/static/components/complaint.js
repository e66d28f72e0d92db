// A refusal, shown beside what was refused.

import { h } from "../lib/dom.js";

export function complaintLine() {
  return h("p", { class: "complaint", role: "alert" });
}
