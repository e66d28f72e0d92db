// What the dealer says.

import { cardFace } from "../../components/card.js";
import { _ } from "../../lib/i18n.js";
import { signed } from "../../lib/money.js";
import { frameOf, phaseOf } from "./sitting.js";

/** @import { Sitting } from "./sitting.js" */

/** @param {Api.Shoe} shoe */
function invitation({ burn_card: card, burned, coups }) {
  const burn =
    card && !coups
      ? _("The burn card is {card}, and {count} more are burned.", {
          card: cardFace(card),
          count: (burned ?? 1) - 1,
        })
      : "";
  return `${burn} ${_("Place your bets.")}`;
}

/** @param {Sitting} sitting */
export function dealerLine(sitting) {
  const { coup, seen, table, replaying } = sitting;
  const [phase, frame] = [phaseOf(sitting), frameOf(sitting)];
  if (phase === "sealed") return _("Keep this seed or write your own, then shuffle.");
  if (!frame || !coup) return invitation(table.shoe);
  if (!frame.winner) return frame.result;
  const result = coup.bets.length
    ? `${frame.result} ${_("Your net: {net}.", { net: signed(coup.net) })}`
    : frame.result;
  if (phase === "ended") return `${result} ${_("That was the last coup of the shoe.")}`;
  const cut = !replaying && seen?.shoe.cut_card_out;
  return cut
    ? `${result} ${_("The cut card is out: the next coup is the last of the shoe.")}`
    : result;
}
