// Draws the layout, which is the betting area of the table. It has a spot for each bet, and
// pressing a spot puts a chip on it.

import { button } from "../../components/button.js";
import { showInfo } from "../../components/dialog.js";
import { paylinesList, riskWarning } from "../../components/paylines.js";
import { announce } from "../../lib/announcer.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { brief, money, signed, toCents } from "../../lib/money.js";
import { sideKey, sideName, WINNERS } from "../../lib/sides.js";
import { addChip, feeAnnouncement, stakeOn } from "./betting.js";
import { displayedCoup, isRevealing, phaseOf, showsCoupBets } from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/** @param {bigint} cents */
function stakeBadge(cents) {
  return cents > 0n && h("span", { class: "stake" }, brief(cents));
}

/** @param {Api.Settlement} settlement */
function netBadge({ status, net }) {
  return h("span", { class: `net ${status}` }, status === "push" ? _("push") : signed(net));
}

/**
 * @param {TableState} state
 * @param {Api.Bet} bet
 */
function spotView(state, bet) {
  const side = WINNERS.find((winner) => winner === bet.name);
  const title = side ? sideName(side) : bet.title;
  const press = () => {
    addChip(state, bet.name);
    const stake = money(stakeOn(state, bet.name));
    announce(_("{stake} on {bet}.", { stake, bet: title }), feeAnnouncement(state));
  };
  const pile = h("span", { class: "pile" });
  const element = button(
    [
      h("span", { class: "name" }, title),
      h("span", { class: "pays" }, bet.pays),
      pile,
      riskWarning(bet),
    ],
    press,
    {
      class: `spot ${side ?? "side"}`,
      title: bet.lines.map((line) => `${line.description} → ${line.label}`).join("\n"),
      "data-bet": bet.name,
      "aria-keyshortcuts": side && sideKey(side),
    },
  );

  function show() {
    const revealing = isRevealing(state);
    const coup = showsCoupBets(state) ? displayedCoup(state)?.coup : null;
    const settled = coup?.bets.find((placed) => placed.bet === bet.name);
    if (!coup) fill(pile, stakeBadge(stakeOn(state, bet.name)));
    else
      fill(pile, settled && (revealing ? stakeBadge(toCents(settled.stake)) : netBadge(settled)));
    const won = coup?.winner === bet.name || settled?.status === "win";
    element.classList.toggle("won", won && !revealing);
    element.ariaDisabled = String(phaseOf(state) !== "betting");
  }
  return { element, show, side };
}

/** @param {TableState} state */
export function layoutView(state) {
  const { bets, small_print: fees, differences } = state.table.rules;
  const smallPrint = [...bets.flatMap((bet) => bet.small_print), ...fees];
  const spots = bets.map((bet) => spotView(state, bet));
  const row = (/** @type {Winner | undefined} */ side) =>
    spots.filter((spot) => spot.side === side).map((spot) => spot.element);
  const about = _("What wins each bet");
  const help = button("?", () => showInfo(about, paylinesList(bets, differences)), {
    class: "button round",
    title: about,
    "aria-label": about,
  });
  return {
    element: h(
      "div",
      { class: "layout", role: "group", "aria-label": _("Bets") },
      h("div", { class: "side-row" }, h("div", { class: "side-bets" }, row(undefined)), help),
      h("div", { class: "main-bets" }, row("player"), row("tie"), row("banker")),
      smallPrint.length > 0 &&
        h(
          "div",
          { class: "small-print" },
          smallPrint.map((words) => h("p", {}, words)),
        ),
    ),
    show: () => spots.forEach((spot) => spot.show()),
  };
}
