// A sealed shoe, waiting for its seed.

import { field, form, textBoxFor } from "../../components/fields.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { whenNew } from "../../lib/state.js";
import { phaseOf } from "./sitting.js";

/** @import { Sitting } from "./sitting.js" */

/**
 * @param {Sitting} sitting
 * @param {() => unknown} submit
 */
export function sealView(sitting, submit) {
  const [title, commitment] = [h("h2"), h("code", { class: "hash" })];
  const seed = textBoxFor(sitting, "seed", { required: true, maxlength: 100 });
  const promise = h("div", { class: "field" }, h("span", {}, _("Commitment")), commitment);
  const element = form(submit, { class: "seal" }, title, promise, field(_("Your seed"), seed));
  const showShoe = whenNew((/** @type {string} */ hash) => {
    fill(title, _("Shoe {number} is sealed", { number: sitting.table.shoe.number }));
    fill(commitment, hash);
    seed.value = sitting.seed;
  });
  function show() {
    element.hidden = phaseOf(sitting) !== "sealed";
    showShoe(sitting.seedFor);
  }
  return { element, show };
}
