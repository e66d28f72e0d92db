// What the dealer does when asked.

import { newSentences } from "../../components/explanation.js";
import { announce } from "../../lib/announcer.js";
import { Refusal } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { money, stakesAsText, toText } from "../../lib/money.js";
import { changed } from "../../lib/state.js";
import { moveBookmark, noteCommitment } from "./memory.js";
import { balanceOf, heldBack, isRevealing, stakesOf, tableApi } from "./sitting.js";
import { act, lookBack, reload } from "./sync.js";

/** @import { Sitting } from "./sitting.js" */

export const ALL_CARDS = 6;

/** @param {Sitting} sitting */
function revealFirst(sitting) {
  return reveal(sitting, sitting.pace === "instant" ? ALL_CARDS : 1);
}

/** @param {Sitting} sitting */
export function deal(sitting) {
  return act(sitting, async () => {
    const [serial, stakes] = [sitting.table.coups + 1, stakesAsText(stakesOf(sitting))];
    // Kept first, so that a reload during the request finds the coup with its cards still to come.
    moveBookmark(sitting, { serial, shown: 1, stakes });
    changed(sitting);
    const coup = await tableApi(sitting, "PUT", `/coups/${serial}`, { stakes });
    const table = await tableApi(sitting, "GET", "");
    if (table.coups !== coup.serial) throw new Refusal("out_of_turn", "");
    sitting.lookBacks++;
    Object.assign(sitting, { table, coup, shown: 0, stakeSteps: [{}] });
    await revealFirst(sitting);
  });
}

/**
 * @param {Sitting} sitting
 * @param {number} cards
 */
export async function reveal(sitting, cards) {
  const { coup, shown: before, replaying } = sitting;
  if (!coup || !isRevealing(sitting)) return;
  sitting.shown = Math.min(before + cards, coup.frames.length);
  const settled = !replaying && !isRevealing(sitting);
  if (!replaying) moveBookmark(sitting, { serial: coup.serial, shown: sitting.shown, stakes: {} });
  announce(
    ...newSentences(coup, before, sitting.shown),
    settled ? _("Balance {balance}.", { balance: money(balanceOf(sitting)) }) : "",
  );
  changed(sitting);
  if (settled) await lookBack(sitting);
}

/**
 * @param {Sitting} sitting
 * @param {number} serial
 */
export function replay(sitting, serial) {
  if (heldBack(sitting)) throw new Mistake(_("Finish this coup first."));
  return act(sitting, async () => {
    const coup = await tableApi(sitting, "GET", `/coups/${serial}`);
    Object.assign(sitting, { coup, shown: 0, replaying: true });
    await revealFirst(sitting);
  });
}

/** @param {Sitting} sitting */
export function shuffle(sitting) {
  return act(sitting, async () => {
    const { table, seed } = sitting;
    noteCommitment(sitting);
    await tableApi(sitting, "PUT", `/shoes/${table.shoe.number}/seed`, { seed });
    await reload(sitting);
  });
}

/** @param {Sitting} sitting */
export function endShoe(sitting) {
  return act(sitting, async () => {
    await tableApi(sitting, "POST", `/shoes/${sitting.table.shoe.number}/end`);
    await reload(sitting);
  });
}

/**
 * @param {Sitting} sitting
 * @param {bigint} cents
 */
export function topUp(sitting, cents) {
  return act(sitting, async () => {
    const serial = sitting.table.top_ups + 1;
    await tableApi(sitting, "PUT", `/top-ups/${serial}`, { amount: toText(cents) });
    await reload(sitting);
  });
}
