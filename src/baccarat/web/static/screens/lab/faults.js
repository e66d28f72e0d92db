// The faults in what was entered, each beside its field.

import { fill, h } from "../../lib/dom.js";
import { Mistake } from "../../lib/mistakes.js";

/**
 * The field's one fault, or none.
 * @param {string} field
 * @param {() => unknown} read
 */
export function faultsIn(field, read) {
  try {
    read();
    return [];
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    return [{ field, message: error.message }];
  }
}

/** Empty until the field has a fault. @param {string} field Its path, like lines.0.pays. */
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
