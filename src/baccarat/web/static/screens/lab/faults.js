// The faults of a draft, each beside its field.

import { fill, h } from "../../lib/dom.js";

/** Empty until the field has a fault. @param {string} field Its path in the draft. */
export function faultLine(field) {
  return h("p", { class: "complaint", "data-field": field });
}

/**
 * @param {HTMLElement} form
 * @param {Api.DraftFault[]} faults
 */
export function showFaults(form, faults) {
  for (const line of form.querySelectorAll("[data-field]")) {
    const own = faults.find(({ field }) => field === line.getAttribute("data-field"));
    fill(line, own?.message);
  }
}
