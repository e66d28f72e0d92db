// The lobby ("Choose a table"), which offers new tables and lists those that this browser has
// played at.

import { button } from "../../components/button.js";
import { showInfo } from "../../components/dialog.js";
import { field, numberBoxFor } from "../../components/fields.js";
import { panel } from "../../components/panel.js";
import { paylinesList, paylineWords, riskWarning } from "../../components/paylines.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { brief } from "../../lib/money.js";
import { findMyTables, openLobby, sitDown } from "./lobby-state.js";
import { yourTablesPanel } from "./your-tables.js";

/** @import { Lobby } from "./lobby-state.js" */

/** The catalogue's bets that are not offered as side bets. */
const MAIN_BETS = [
  "player",
  "banker",
  "tie",
  "banker-ez",
  "banker-no-commission",
  "player-7-up",
  "banker-7-up",
  "tie-7-up",
  "player-multiplied",
  "banker-multiplied",
  "tie-multiplied",
];

/**
 * @param {Api.TableRules} table
 * @param {() => unknown} choose
 */
function offer({ title, decks, minimum, maximum, bets, differences, small_print }, choose) {
  const pays = bets.map((bet) =>
    h(
      "div",
      {},
      h("dt", {}, bet.title),
      h("dd", {}, bet.pays, riskWarning(bet)),
      bet.small_print.map((words) => h("dd", { class: "small" }, words)),
    ),
  );
  const facts = { decks, low: brief(minimum), high: brief(maximum) };
  return h(
    "section",
    { class: "felt offer", "aria-label": title },
    h("h2", {}, title),
    h("p", {}, _("Decks: {decks} · stakes {low}–{high}", facts)),
    [...differences, ...small_print].map((sentence) => h("p", {}, sentence)),
    h("dl", {}, pays),
    button(
      [_("What wins each bet"), h("span", { class: "spoken" }, `: ${title}`)],
      () => showInfo(title, paylinesList(bets, differences)),
      { class: "button slim" },
    ),
    button([_("Sit down"), h("span", { class: "spoken" }, `: ${title}`)], choose, {
      class: "button primary",
    }),
  );
}

/**
 * @param {Lobby} lobby
 * @param {Api.Bet} bet
 */
function sideBetBox({ ticked }, bet) {
  const { name, title } = bet;
  const onchange = () => (ticked[name] = box.checked);
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "checkbox", value: name, checked: ticked[name], onchange });
  return h("label", {}, box, h("span", {}, title, paylineWords(bet)));
}

/**
 * @param {Lobby} lobby
 * @param {Visit} visit
 */
function view(lobby, { rules }) {
  const offers = rules.tables.map((table) => offer(table, () => sitDown(lobby, rules, table.name)));
  const extras = rules.catalogue
    .filter(({ name }) => !MAIN_BETS.includes(name))
    .map((bet) => sideBetBox(lobby, bet));
  const ontoggle = (/** @type {{ target: HTMLDetailsElement }} */ { target }) =>
    (lobby.unfolded = target.open);
  return h(
    "div",
    { class: "page lobby" },
    h("h1", {}, _("Choose a table")),
    panel(
      _("For a new table"),
      "options",
      field(_("Play money to start with"), numberBoxFor(lobby, "bankroll")),
      h(
        "details",
        { open: lobby.unfolded, ontoggle },
        h("summary", {}, _("Add side bets")),
        h("div", { class: "extras" }, extras),
      ),
    ),
    h("div", { class: "offers" }, offers),
    lobby.mine.length > 0 && yourTablesPanel(lobby),
  );
}

export const lobbyScreen = { open: openLobby, view, translate: findMyTables };
