// The panel that lists past coups, a page at a time. Each can be replayed, and all can be
// downloaded.

import { button } from "../../components/button.js";
import { cardFace } from "../../components/card.js";
import { figures } from "../../components/figures.js";
import { panel } from "../../components/panel.js";
import { h, refill } from "../../lib/dom.js";
import { download } from "../../lib/downloads.js";
import { _ } from "../../lib/i18n.js";
import { signed } from "../../lib/money.js";
import { sideName, SIDES } from "../../lib/sides.js";
import { changed, whenNew } from "../../lib/state.js";
import { COUPS_PER_PAGE, fetchPastCoups } from "./sync.js";
import { visibleSnapshot } from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/**
 * Return a row that works through the coup's multiplied wins, or null if it has none.
 * @param {Api.PastCoup} coup
 */
function multipliedWinsRow({ bets }) {
  const wins = bets.filter(({ multiplier = 1 }) => multiplier > 1);
  const sentences = wins.map(({ explanation }) => h("p", { class: "small" }, explanation));
  return wins.length ? h("tr", { class: "working" }, h("td", { colspan: 4 }, sentences)) : null;
}

/**
 * @param {Api.PastCoup} coup
 * @param {(serial: number) => unknown} onReplay
 */
function coupRow(coup, onReplay) {
  const winner = coup.winner ?? "tie";
  const withMultiplier = (/** @type {string} */ card) =>
    cardFace(card) + (coup.multipliers?.[card] ? `×${coup.multipliers[card]}` : "");
  const cards = SIDES.map((side) => coup[side].cards.map(withMultiplier).join(" ")).join(" · ");
  const totals = [coup.player.total, coup.banker.total].sort().reverse().join("–");
  return [
    `${coup.shoe}·${coup.number}`,
    [
      h("b", { class: winner }, `${sideName(winner)} ${totals}`),
      h("span", { class: "small" }, cards),
    ],
    coup.bets.length ? signed(coup.net) : "–",
    button(_("Replay"), () => onReplay(coup.serial), {
      class: "button slim",
      "aria-label": _("Replay shoe {shoe}, coup {coup}", { shoe: coup.shoe, coup: coup.number }),
      "data-key": `replay-${coup.serial}`,
    }),
  ];
}

/**
 * Return the coups to list. After each new coup, the list goes back to its first page.
 * @param {TableState} state
 */
function listedCoups(state) {
  const [{ pastCoupsPage }, { serial, coups }] = [state, visibleSnapshot(state)];
  return pastCoupsPage?.newest === serial ? pastCoupsPage.coups : coups;
}

/** @param {TableState} state */
function pageButtons(state) {
  const [top, newest] = [listedCoups(state)[0].serial, visibleSnapshot(state).serial];
  if (newest <= COUPS_PER_PAGE) return [];
  return [
    { label: _("Newer"), until: Math.min(top + COUPS_PER_PAGE, newest), possible: top < newest },
    { label: _("Older"), until: top - COUPS_PER_PAGE, possible: top > COUPS_PER_PAGE },
  ].map(({ label, until, possible }) => {
    const turnPage = async () => {
      if (!possible) return;
      state.pastCoupsPage = { newest, coups: await fetchPastCoups(state, until) };
      changed(state);
    };
    return button(label, turnPage, { "aria-disabled": !possible, "data-key": label });
  });
}

/**
 * @param {TableState} state
 * @param {(serial: number) => unknown} onReplay
 */
function listing(state, onReplay) {
  if (!listedCoups(state).length) {
    return h(
      "p",
      { class: "small" },
      _("No coups yet. They will be listed here, to replay or download."),
    );
  }
  const rows = listedCoups(state).map((coup) => coupRow(coup, onReplay));
  const table = figures([_("Coup"), _("Result"), _("Net"), _("Replay")], rows);
  table.querySelectorAll("tbody tr").forEach((row, index) => {
    const working = multipliedWinsRow(listedCoups(state)[index]);
    if (working) row.after(working);
  });
  const save = () =>
    download(
      `/table/history.csv?until=${visibleSnapshot(state).serial}`,
      state.token,
      "baccarat-history.csv",
    );
  return [
    table,
    h(
      "div",
      { class: "row" },
      pageButtons(state),
      button(_("Download history"), save, { "data-key": "download" }),
    ),
  ];
}

/**
 * @param {TableState} state
 * @param {(serial: number) => unknown} onReplay
 */
export function pastCoupsPanel(state, onReplay) {
  const content = h("div");
  const list = whenNew(() => refill(content, listing(state, onReplay)));
  return {
    element: panel(_("Past coups"), "past-coups", content),
    show: () => list(listedCoups(state)),
  };
}
