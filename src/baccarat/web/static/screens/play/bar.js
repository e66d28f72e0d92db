// The table's name, the place in the shoe and the balance.

import { button } from "../../components/button.js";
import { ask } from "../../components/dialog.js";
import { field, textBox } from "../../components/fields.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { brief, money, readAmount } from "../../lib/money.js";
import { topUp } from "./dealing.js";
import { balanceOf, heldBack, onFelt, seenBy } from "./sitting.js";

/** @import { Sitting } from "./sitting.js" */

/** @param {Sitting} sitting */
export function askTopUp(sitting) {
  const amount = textBox({ inputmode: "decimal", value: brief("1000") });
  ask(_("Add play money"), [field(_("Amount"), amount)], _("Add"), () =>
    topUp(sitting, readAmount(amount.value)),
  );
}

/** @param {Sitting} sitting */
function placeInShoe(sitting) {
  const [showing, { shoe }] = [onFelt(sitting), seenBy(sitting)];
  const numbers = { shoe: showing?.coup.shoe ?? shoe.number, coup: showing?.coup.number ?? 1 };
  const count = shoe.cards_left - (heldBack(sitting) ? sitting.turned.shown : 0);
  return [
    h("span", {}, _("Shoe {shoe}, coup {coup}", numbers)),
    h(
      "span",
      { class: sitting.replay && "replaying" },
      sitting.replay ? _("Replay") : _("Cards left: {count}", { count }),
    ),
  ];
}

/** @param {Sitting} sitting */
export function barView(sitting) {
  const [where, balance] = [h("p", { class: "where" }), h("b", { class: "balance" })];
  const element = h(
    "div",
    { class: "bar" },
    h(
      "a",
      { href: "#/tables", class: "button slim table-name", title: _("Choose a table") },
      h("span", { class: "spoken" }, _("Choose a table"), ": "),
      sitting.table.rules.title,
    ),
    where,
    h("p", { class: "purse" }, h("span", {}, _("Play money")), balance),
    button("+", () => askTopUp(sitting), {
      class: "button round",
      title: _("Add play money"),
      "aria-label": _("Add play money"),
    }),
  );
  function show() {
    fill(where, placeInShoe(sitting));
    fill(balance, money(balanceOf(sitting)));
  }
  return { element, show };
}
