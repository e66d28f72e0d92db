// What the dealer does when asked.

import { newSentences } from "../../components/explanation.js";
import { notify } from "../../components/notice.js";
import { announce } from "../../lib/announcer.js";
import { hasCode, NoAnswer } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { money, stakesAsText, toText } from "../../lib/money.js";
import { changed } from "../../lib/state.js";
import { keep, note, notes } from "./memory.js";
import {
  balanceOf,
  firstShown,
  heldBack,
  isRevealing,
  onFelt,
  phaseOf,
  tableApi,
} from "./sitting.js";
import { act, changeTable, randomHex } from "./sync.js";

/** @import { Sitting } from "./sitting.js" */

/**
 * The commitment is noted first, and a random seed is drawn only then.
 * @param {Sitting} sitting
 * @param {string} [own]
 * @param {string} [query]
 */
async function sendSeed(sitting, own, query = "") {
  const { number, commitment } = sitting.table.shoe;
  const earlier = notes(sitting, "seeds")[number];
  note(sitting, "noted", commitment);
  const seed = own ?? earlier ?? randomHex();
  note(sitting, "seeds", seed);
  await tableApi(sitting, "PUT", `/shoes/${number}/seed${query}`, { seed }).catch((error) => {
    if (!(error instanceof NoAnswer)) note(sitting, "seeds", earlier);
    if (own !== undefined || !hasCode(error, "out_of_turn")) throw error;
  });
}

/** @param {Sitting} sitting */
export function shuffleWithOwnSeed(sitting) {
  return changeTable(sitting, "seed", async (query) => {
    await sendSeed(sitting, sitting.seed, query);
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
  sitting.dealing = true;
  try {
    const dealt = await changeTable(sitting, "deal", async (query) => {
      if (sitting.table.shoe.seed === null) await sendSeed(sitting);
      await tableApi(sitting, "PUT", `/coups/${serial}${query}`, { stakes: stakesAsText(stakes) });
    });
    if (dealt) tell(sitting, 0);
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
  if (heldBack(sitting) || phaseOf(sitting) === "waiting")
    throw new Mistake(_("Finish this coup first."));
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
  return changeTable(sitting, "end", (query) =>
    tableApi(sitting, "POST", `/shoes/${number}/end${query}`),
  );
}

/**
 * @param {Sitting} sitting
 * @param {bigint} cents
 */
export function topUp(sitting, cents) {
  return changeTable(sitting, "top-up", async (query) => {
    for (let { table } = sitting; ; table = await tableApi(sitting, "GET", "")) {
      try {
        const path = `/top-ups/${table.top_ups + 1}${query}`;
        return await tableApi(sitting, "PUT", path, { amount: toText(cents) });
      } catch (error) {
        // Another tab has taken the number, so the next one is tried.
        if (!hasCode(error, "out_of_turn")) throw error;
      }
    }
  });
}
