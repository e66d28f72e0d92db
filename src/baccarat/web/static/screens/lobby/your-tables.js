// The lobby's list of this browser's tables, each of which can be continued, shared or deleted.

import { button } from "../../components/button.js";
import { askToConfirm } from "../../components/dialog.js";
import { showLink } from "../../components/link-dialog.js";
import { panel } from "../../components/panel.js";
import { fill, h } from "../../lib/dom.js";
import { _, language, number } from "../../lib/i18n.js";
import { money } from "../../lib/money.js";
import { serverless } from "../../lib/site.js";
import { watch } from "../../lib/state.js";
import { deleteTable, playAt } from "./lobby-state.js";

/** @import { Lobby } from "./lobby-state.js" */

/** @param {string} token */
function shareTable(token) {
  const about = _(
    "The link is the key to this table. Keep it to get back in from another browser.",
  );
  showLink(_("Link to this table"), about, `${location.origin}/#/join/${token}`);
}

/**
 * @param {Lobby} lobby
 * @param {string} token
 */
function askToDelete(lobby, token) {
  const warning = h("p", {}, _("Its balance, coups and shoe records are deleted for good."));
  askToConfirm(_("Delete this table?"), [warning], _("Delete"), () => deleteTable(lobby, token));
}

/**
 * @param {Lobby} lobby
 * @param {Lobby["mine"][number]} entry
 */
function tableRow(lobby, { token, table, midCoup }) {
  // The balance would give away the result of cards that are still face down.
  const facts = midCoup
    ? _("A coup is under way. Continue to see how it ends.")
    : _("Balance {balance}, coups played: {coups}", {
        balance: money(table.balance),
        coups: number(table.coups),
      });
  const { title } = table.rules;
  const time =
    table.last_played &&
    new Date(table.last_played).toLocaleString(language, {
      dateStyle: "medium",
      timeStyle: "short",
    });
  return h(
    "li",
    {},
    h(
      "p",
      {},
      h("b", {}, table.is_copy ? _("{table} (copy)", { table: title }) : title),
      h("span", { class: "small" }, facts),
      time && h("span", { class: "small" }, _("Last played {time}", { time })),
    ),
    h(
      "div",
      { class: "row" },
      button(_("Continue"), () => playAt(token), { class: "button primary" }),
      !serverless && button(_("Link"), () => shareTable(token)),
      button(_("Delete"), () => askToDelete(lobby, token)),
    ),
  );
}

/** @param {Lobby} lobby */
export function yourTablesPanel(lobby) {
  const list = h("ul");
  watch(lobby, () =>
    fill(
      list,
      lobby.mine.map((entry) => tableRow(lobby, entry)),
    ),
  );
  return panel(_("Your tables"), "mine", list);
}
