// Chooses the dealer's line, which is the sentence under the cards.

import { _, prose } from "../../lib/i18n.js";
import { signed } from "../../lib/money.js";
import { outcomeMessage, tableGoneMessage } from "./change-messages.js";
import {
  currentFrame,
  displayedCoup,
  isOutOfMoney,
  isRevealing,
  visibleSnapshot,
} from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/**
 * Return what to say while a change is unconfirmed or after a deal has failed, or else "". It
 * replaces the last coup's result, which the user could mistake for a new one.
 * @param {TableState} state
 */
function problemLine({ gone, outOfSync, pending, coupsAtFailedDeal, table, replay }) {
  if (gone) return tableGoneMessage();
  if (outOfSync && pending) return outcomeMessage(pending);
  if (pending?.kind === "deal") return _("No more bets.");
  if (replay || coupsAtFailedDeal !== table.coups) return "";
  return table.coups ? _("Nothing was dealt here. These cards are the table's last coup.") : "";
}

/**
 * Return what to say when the bets have closed, but no card is face up yet.
 * @param {TableState} state
 */
export function betsClosedLine(state) {
  return state.table.rules.has_multipliers
    ? _("No more bets. The multipliers are drawn.")
    : _("No more bets. The cards are face down.");
}

/** @param {TableState} state */
export function dealerLine(state) {
  const problem = !isRevealing(state) && problemLine(state);
  if (problem) return problem;
  const [coup, frame] = [displayedCoup(state)?.coup, currentFrame(state)];
  if (!coup) return _("Place your bets.");
  if (!frame) return betsClosedLine(state);
  if (!frame.winner) return frame.result;
  const sentences = [frame.result];
  if (coup.bets.length) sentences.push(_("Your net: {net}.", { net: signed(coup.net) }));
  const { shoe } = visibleSnapshot(state);
  if (state.replay) return prose(sentences);
  if (isOutOfMoney(state)) sentences.push(_("Add play money to bet again."));
  if (shoe.ended_by) sentences.push(_("That was the last coup of the shoe."));
  else if (shoe.cut_card_out)
    sentences.push(_("The cut card is out: the next coup is the last of the shoe."));
  return prose(sentences);
}
