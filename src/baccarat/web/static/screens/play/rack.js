// The rack is the row of chips that the user chooses from. The user types the last chip's amount.

import { button } from "../../components/button.js";
import { askToConfirm } from "../../components/dialog.js";
import { field, textBox } from "../../components/fields.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { brief, readAmount } from "../../lib/money.js";
import { whenNew } from "../../lib/state.js";
import { chooseChip } from "./betting.js";
import { chipsFor } from "./chips.js";

/** @import { TableState } from "./table-state.js" */

/** @param {TableState} state */
function askOtherChip(state) {
  const amount = textBox({ inputmode: "decimal", value: brief(state.chip) });
  askToConfirm(
    _("Another amount"),
    [field(_("The chip's value"), amount)],
    _("Use this chip"),
    () => chooseChip(state, readAmount(amount.value)),
  );
}

/** @param {TableState} state */
export function rackView(state) {
  const values = chipsFor(state.table.rules);
  const chips = values.map((value, i) =>
    button(h("span", { class: "face" }, brief(value)), () => chooseChip(state, value), {
      class: `chip c${i}`,
      "aria-keyshortcuts": String(i + 1),
    }),
  );
  const other = button("", () => askOtherChip(state), {
    class: "chip other",
    title: _("Another amount"),
  });
  const showChosen = whenNew((/** @type {bigint} */ chosen) => {
    chips.forEach((chip, i) => (chip.ariaPressed = String(values[i] === chosen)));
    const own = !values.includes(chosen);
    other.ariaPressed = String(own);
    fill(
      other,
      h("span", { class: "face" }, own ? brief(chosen) : "…"),
      h("span", { class: "spoken" }, _("Another amount")),
    );
  });
  return {
    element: h("div", { class: "rack", role: "group", "aria-label": _("Chips") }, chips, other),
    show: () => showChosen(state.chip),
  };
}
