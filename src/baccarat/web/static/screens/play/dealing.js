// What the dealer does when asked.

import { newSentences } from "../../components/explanation.js";
import { notify } from "../../components/notice.js";
import { announce } from "../../lib/announcer.js";
import { Refusal, send } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { money, stakesAsText, toText } from "../../lib/money.js";
import { changed } from "../../lib/state.js";
import { keep, note, notes } from "./memory.js";
import { balanceOf, firstShown, heldBack, isRevealing, onFelt, tableApi } from "./sitting.js";
import { act } from "./sync.js";

/** @import { Sitting } from "./sitting.js" */

/** @param {unknown} error */
const isOutOfTurn = (error) => error instanceof Refusal && error.code === "out_of_turn";

function randomSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The commitment is noted first, and a random seed is drawn only then.
 * @param {Sitting} sitting
 * @param {string} [own]
 */
async function sendSeed(sitting, own) {
  const { number, commitment } = sitting.table.shoe;
  const earlier = notes(sitting, "seeds")[number];
  note(sitting, "noted", commitment);
  const seed = own ?? earlier ?? randomSeed();
  note(sitting, "seeds", seed);
  await tableApi(sitting, "PUT", `/shoes/${number}/seed`, { seed }).catch((error) => {
    if (!(error instanceof Refusal && error.code === "offline")) note(sitting, "seeds", earlier);
    if (own !== undefined || !isOutOfTurn(error)) throw error;
  });
}

/** @param {Sitting} sitting */
export function shuffleWithOwnSeed(sitting) {
  return act(sitting, async () => {
    await sendSeed(sitting, sitting.seed);
    sitting.seed = "";
  });
}

/**
 * @param {Sitting} sitting
 * @param {number} before How many cards were out.
 */
function tell(sitting, before) {
  const showing = onFelt(sitting);
  const settled = !sitting.replay && !isRevealing(sitting);
  if (!showing) return;
  if (!showing.shown) return announce(_("No more bets. The cards are face down."));
  announce(
    ...newSentences(showing.coup, before, showing.shown),
    settled ? _("Balance {balance}.", { balance: money(balanceOf(sitting)) }) : "",
  );
}

/**
 * @param {Sitting} sitting
 * @param {Stakes} stakes
 */
export async function deal(sitting, stakes) {
  const serial = sitting.table.coups + 1;
  const earlier = sitting.sent.serial === serial ? sitting.sent.stakes : [];
  // Kept first, so that after a reload or a lost answer the coup is known to be this tab's.
  Object.assign(sitting, { dealing: true, sent: { serial, stakes: [...earlier, stakes] } });
  keep(sitting);
  try {
    await act(sitting, async () => {
      if (sitting.table.shoe.seed === null) await sendSeed(sitting);
      await tableApi(sitting, "PUT", `/coups/${serial}`, { stakes: stakesAsText(stakes) });
    });
    tell(sitting, 0);
  } finally {
    sitting.dealing = false;
    changed(sitting);
  }
}

/**
 * @param {Sitting} sitting
 * @param {number} cards
 */
export function reveal(sitting, cards) {
  const showing = onFelt(sitting);
  if (!showing || !isRevealing(sitting)) return;
  const { coup, shown } = showing;
  (sitting.replay ?? sitting.turned).shown = Math.min(shown + cards, coup.frames.length);
  Object.assign(sitting, { resting: !isRevealing(sitting), bend: 0 });
  if (sitting.resting && !sitting.behind) notify();
  tell(sitting, shown);
  keep(sitting);
}

/**
 * @param {Sitting} sitting
 * @param {number} serial
 */
export async function replay(sitting, serial) {
  if (heldBack(sitting) || sitting.dealing) throw new Mistake(_("Finish this coup first."));
  await act(sitting, async () => {
    const coup = await tableApi(sitting, "GET", `/coups/${serial}`);
    const shown = Math.min(firstShown(sitting), coup.frames.length);
    sitting.replay = { coup, shown };
  });
  tell(sitting, 0);
}

/** @param {Sitting} sitting */
export function leaveReplay(sitting) {
  sitting.replay = null;
  changed(sitting);
}

/** @param {Sitting} sitting */
export function endShoe(sitting) {
  const { number } = sitting.table.shoe;
  return act(sitting, () => tableApi(sitting, "POST", `/shoes/${number}/end`));
}

/**
 * A number that another window has taken is passed over. One whose answer was lost is asked again.
 * @param {Sitting} sitting
 * @param {bigint} cents
 * @param {{ number: number }} unanswered
 */
export function topUp(sitting, cents, unanswered) {
  return act(sitting, async () => {
    for (let number = unanswered.number || sitting.table.top_ups + 1; ; number++) {
      const again = number === unanswered.number;
      unanswered.number = number;
      try {
        const body = { amount: toText(cents) };
        const { status } = await send("PUT", `/table/top-ups/${number}`, body, sitting.token);
        if (status === 201 || again) return;
      } catch (error) {
        if (!isOutOfTurn(error)) throw error;
        number = (await tableApi(sitting, "GET", "")).top_ups;
      }
    }
  });
}
