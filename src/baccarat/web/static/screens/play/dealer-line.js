// What the dealer says.

import { _, prose } from "../../lib/i18n.js";
import { signed } from "../../lib/money.js";
import { goneWords, outcomeWords } from "./outcomes.js";
import { frameOf, isOutOfMoney, isRevealing, onFelt, seenBy } from "./sitting.js";

/** @import { Sitting } from "./sitting.js" */

/** Said in place of the last result, which would be taken for a new one. @param {Sitting} sitting */
function troubleLine({ gone, behind, pending, undealt, table, replay }) {
  if (gone) return goneWords();
  if (behind && pending) return outcomeWords(pending);
  if (pending?.kind === "deal") return _("No more bets.");
  if (replay || undealt !== table.coups) return "";
  return table.coups ? _("Nothing was dealt here. These cards are the table's last coup.") : "";
}

/** @param {Sitting} sitting */
export function dealerLine(sitting) {
  const trouble = !isRevealing(sitting) && troubleLine(sitting);
  if (trouble) return trouble;
  const [coup, frame] = [onFelt(sitting)?.coup, frameOf(sitting)];
  if (!coup) return _("Place your bets.");
  if (!frame) return _("No more bets. The cards are face down.");
  if (!frame.winner) return frame.result;
  const sentences = [frame.result];
  if (coup.bets.length) sentences.push(_("Your net: {net}.", { net: signed(coup.net) }));
  const { shoe } = seenBy(sitting);
  if (sitting.replay) return prose(sentences);
  if (isOutOfMoney(sitting)) sentences.push(_("Add play money to bet again."));
  if (shoe.ended_by) sentences.push(_("That was the last coup of the shoe."));
  else if (shoe.cut_card_out)
    sentences.push(_("The cut card is out: the next coup is the last of the shoe."));
  return prose(sentences);
}
