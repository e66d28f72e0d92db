// The bar above the cards, with the table's name, the position in the shoe and the balance.

import { button } from "../../components/button.js";
import { askToConfirm } from "../../components/dialog.js";
import { field, textBox } from "../../components/fields.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { brief, money, readAmount } from "../../lib/money.js";
import { countFromShoe } from "../../lib/printed.js";
import { topUp } from "./dealing.js";
import { balanceOf, displayedCoup, unrevealedCoup, visibleSnapshot } from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/** @param {TableState} state */
export function askTopUp(state) {
  const amount = textBox({ inputmode: "decimal", value: brief("1000") });
  askToConfirm(_("Add play money"), [field(_("Amount"), amount)], _("Add"), () =>
    topUp(state, readAmount(amount.value)),
  );
}

/** @param {TableState} state */
function placeInShoe(state) {
  const [displayed, { shoe }] = [displayedCoup(state), visibleSnapshot(state)];
  const numbers = { shoe: displayed?.coup.shoe ?? shoe.number, coup: displayed?.coup.number ?? 1 };
  const turned = unrevealedCoup(state) ? state.turned.shown : 0;
  const count = shoe.cards_left - countFromShoe(state.table.rules.printed, turned);
  return [
    h("span", {}, _("Shoe {shoe}, coup {coup}", numbers)),
    h(
      "span",
      { class: state.replay && "replaying" },
      state.replay ? _("Replay") : _("Cards left: {count}", { count }),
    ),
  ];
}

/** @param {TableState} state */
export function barView(state) {
  const { title } = state.table.rules;
  const [where, balance] = [h("p", { class: "where" }), h("b", { class: "balance" })];
  const element = h(
    "div",
    { class: "bar" },
    h(
      "a",
      { href: "#/tables", class: "button slim table-name", title: _("Choose a table") },
      h("span", { class: "spoken" }, _("Choose a table"), ": "),
      h("span", { class: "title", title }, title),
    ),
    where,
    h("p", { class: "purse" }, h("span", {}, _("Play money")), balance),
    button("+", () => askTopUp(state), {
      class: "button round",
      title: _("Add play money"),
      "aria-label": _("Add play money"),
    }),
  );
  function show() {
    fill(where, placeInShoe(state));
    fill(balance, money(balanceOf(state)));
  }
  return { element, show };
}
