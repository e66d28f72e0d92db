// Shows each fault in what the user entered next to the field that has it.

import { fill, h } from "../../lib/dom.js";
import { UserError } from "../../lib/user-errors.js";

/**
 * Run `read`, and return a list with the field's fault if it throws, or else an empty list.
 * @param {string} field
 * @param {() => unknown} read
 */
export function faultsIn(field, read) {
  try {
    read();
    return [];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [{ field, message: error.message }];
  }
}

/**
 * Build the line on which `showFaults` shows a field's fault.
 * @param {string} field The field's path, like `lines.0.pays`.
 */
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
