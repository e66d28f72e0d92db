// Choosing a table: a new one, or one that this browser has played at.

import { button } from "../../components/button.js";
import { ask } from "../../components/dialog.js";
import { field, textBox } from "../../components/fields.js";
import { panel } from "../../components/panel.js";
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { _, number } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { brief, money, readAmount, toText } from "../../lib/money.js";
import { findTable, forgetTable, myTables, openTable, sitAt } from "../../lib/my-tables.js";

/** @param {string} token */
function play(token) {
  sitAt(token);
  location.hash = "#/play";
}

/**
 * @param {string} token
 * @param {Api.Table} table
 */
function myTable(token, table) {
  const remove = async () => {
    await api("DELETE", "/table", undefined, token);
    forgetTable(token);
    row.remove();
  };
  const confirm = () =>
    ask(
      _("Delete this table?"),
      [h("p", {}, _("Its balance, coups and shoe records are deleted for good."))],
      _("Delete"),
      remove,
    );
  const showLink = () => {
    const link = textBox({ readonly: true, value: `${location.origin}/#/join/${token}` });
    const about = h(
      "p",
      {},
      _("The link is the key to this table. Keep it to get back in from another browser."),
    );
    ask(_("Link to this table"), [about, field(_("Link"), link)], _("Copy"), () =>
      navigator.clipboard.writeText(link.value),
    );
  };
  const facts = _("Balance {balance}, coups played: {coups}", {
    balance: money(table.balance),
    coups: number(table.coups),
  });
  const row = h(
    "li",
    {},
    h("p", {}, h("b", {}, table.rules.title), h("span", { class: "small" }, facts)),
    h(
      "div",
      { class: "row" },
      button(_("Continue"), () => play(token), { class: "button primary" }),
      button(_("Link"), showLink),
      button(_("Delete"), confirm),
    ),
  );
  return row;
}

/** @param {Visit} visit */
export async function lobbyScreen({ rules }) {
  const tokens = myTables();
  const found = await Promise.all(tokens.map(findTable));
  const mine = found.flatMap((table, i) => (table ? [myTable(tokens[i], table)] : []));

  const bankroll = textBox({ inputmode: "decimal", value: brief("1000") });
  const sideBets = rules.catalogue.filter(
    ({ name }) => !/^(player|banker|tie|banker-ez|banker-no-commission)$/.test(name),
  );
  const boxes = sideBets.map((bet) => h("input", { type: "checkbox", value: bet.name }));
  const extras = sideBets.map((bet, i) =>
    h("label", {}, boxes[i], h("span", {}, bet.title, h("span", { class: "small" }, bet.pays))),
  );

  let opening = false;
  /** @param {Api.TableRules} table */
  async function open(table) {
    const added = boxes.filter((box) => box.checked).map((box) => box.value);
    const most = rules.limits.added_bets;
    if (added.length > most) throw new Mistake(_("At most {most} bets fit at once.", { most }));
    const options = {
      table: table.name,
      bankroll: toText(readAmount(bankroll.value)),
      side_bets: added,
    };
    if (opening) return;
    opening = true;
    play(await openTable(options).finally(() => (opening = false)));
  }
  const offer = (/** @type {Api.TableRules} */ table) =>
    h(
      "section",
      { class: "felt offer", "aria-label": table.title },
      h("h2", {}, table.title),
      h(
        "p",
        {},
        _("Decks: {decks} · stakes {low}–{high}", {
          decks: table.decks,
          low: brief(table.minimum),
          high: brief(table.maximum),
        }),
      ),
      h(
        "dl",
        {},
        table.bets.map((bet) =>
          h(
            "div",
            {},
            h("dt", {}, bet.title),
            h("dd", {}, bet.pays),
            bet.small_print.map((words) => h("dd", { class: "small" }, words)),
          ),
        ),
      ),
      button(
        [_("Sit down"), h("span", { class: "spoken" }, `: ${table.title}`)],
        () => open(table),
        { class: "button primary" },
      ),
    );

  return h(
    "div",
    { class: "page lobby" },
    h("h1", {}, _("Choose a table")),
    h("div", { class: "offers" }, rules.tables.map(offer)),
    panel(
      _("For a new table"),
      "options",
      field(_("Play money to start with"), bankroll),
      h("details", {}, h("summary", {}, _("Add side bets")), h("div", { class: "extras" }, extras)),
    ),
    mine.length > 0 && panel(_("Your tables"), "mine", h("ul", {}, mine)),
  );
}
