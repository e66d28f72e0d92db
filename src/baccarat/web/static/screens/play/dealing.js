// The user's actions at the table: dealing, turning cards, replaying a coup, giving a seed, ending
// the shoe and adding play money.

import { newSentences } from "../../components/explanation.js";
import { notify } from "../../components/notice.js";
import { announce } from "../../lib/announcer.js";
import { hasCode, NoAnswerError } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { money, stakesAsText, toText } from "../../lib/money.js";
import { countFromShoe, countWithPrinted } from "../../lib/printed.js";
import { randomHex } from "../../lib/random.js";
import { changed } from "../../lib/state.js";
import { UserError } from "../../lib/user-errors.js";
import { betsClosedLine } from "./dealer-line.js";
import { drawnAnnouncement } from "./multipliers.js";
import { saveShoeNote, saveState, shoeNotes } from "./saved-state.js";
import { changeTable, runAndSync } from "./sync.js";
import {
  balanceOf,
  displayedCoup,
  initialCardsShown,
  isRevealing,
  phaseOf,
  tableApi,
  unrevealedCoup,
} from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/**
 * Send the seed that the server combines with its secret to shuffle the shoe. The server's
 * commitment is saved before a random seed is drawn, so the user can later check that the secret
 * was fixed first.
 * @param {TableState} state
 * @param {string} [own] A seed that the user typed. Without it, a random one is sent.
 * @param {string} [query] The query string that carries the change's id.
 */
async function sendSeed(state, own, query = "") {
  const { number, commitment } = state.table.shoe;
  const earlier = shoeNotes(state, "seeds")[number];
  saveShoeNote(state, "noted", commitment);
  const seed = own ?? earlier ?? randomHex();
  saveShoeNote(state, "seeds", seed);
  await tableApi(state, "PUT", `/shoes/${number}/seed${query}`, { seed }).catch((error) => {
    // If no response came, the server may have taken the seed, so it stays noted.
    if (!(error instanceof NoAnswerError)) saveShoeNote(state, "seeds", earlier);
    // If another tab has already sent a seed, only a user who typed one needs to be told.
    if (own !== undefined || !hasCode(error, "out_of_turn")) throw error;
  });
}

/** @param {TableState} state */
export function shuffleWithOwnSeed(state) {
  return changeTable(state, "seed", async (query) => {
    await sendSeed(state, state.seed, query);
    state.seed = "";
  });
}

/**
 * Tell a screen reader about the cards that have just been turned.
 * @param {TableState} state
 * @param {number} before How many cards were face up before.
 * @param {string[]} first Sentences to say before those about the cards.
 */
function announceCards(state, before, ...first) {
  const displayed = displayedCoup(state);
  const settled = !state.replay && !isRevealing(state);
  if (!displayed) return;
  if (!displayed.shown) return announce(betsClosedLine(state), ...first);
  announce(
    ...first,
    ...newSentences(displayed.coup, before, displayed.shown),
    settled ? _("Balance {balance}.", { balance: money(balanceOf(state)) }) : "",
  );
}

/**
 * Tell a screen reader about a coup that has just appeared.
 * @param {TableState} state
 */
function announceCoup(state) {
  const multipliers = displayedCoup(state)?.coup.multipliers;
  announceCards(state, 0, multipliers ? drawnAnnouncement(multipliers) : "");
}

/**
 * @param {TableState} state
 * @param {Stakes} stakes
 */
export async function deal(state, stakes) {
  const serial = state.table.coups + 1;
  state.dealing = true;
  try {
    const dealt = await changeTable(state, "deal", async (query) => {
      if (state.table.shoe.seed === null) await sendSeed(state);
      await tableApi(state, "PUT", `/coups/${serial}${query}`, { stakes: stakesAsText(stakes) });
    });
    if (dealt) announceCoup(state);
  } finally {
    state.dealing = false;
    changed(state);
  }
}

/**
 * Turn more of the displayed coup's cards face up. A printed card needs no turning.
 * @param {TableState} state
 * @param {number} cards
 */
export function reveal(state, cards) {
  const displayed = displayedCoup(state);
  if (!displayed || !isRevealing(state)) return;
  const { coup, shown } = displayed;
  const { printed } = state.table.rules;
  const faceUp = countWithPrinted(printed, countFromShoe(printed, shown) + cards);
  (state.replay ?? state.turned).shown = Math.min(faceUp, coup.frames.length);
  Object.assign(state, { justEnded: !isRevealing(state), bend: 0 });
  if (state.justEnded && !state.outOfSync) notify();
  announceCards(state, shown);
  saveState(state);
}

/**
 * Show a past coup again, at the chosen pace.
 * @param {TableState} state
 * @param {number} serial
 */
export async function replay(state, serial) {
  if (unrevealedCoup(state) || phaseOf(state) === "waiting")
    throw new UserError(_("Finish this coup first."));
  await runAndSync(state, async () => {
    const coup = await tableApi(state, "GET", `/coups/${serial}`);
    const shown = Math.min(initialCardsShown(state), coup.frames.length);
    state.replay = { coup, shown };
  });
  announceCoup(state);
}

/** @param {TableState} state */
export function leaveReplay(state) {
  state.replay = null;
  changed(state);
}

/** @param {TableState} state */
export function endShoe(state) {
  const { number } = state.table.shoe;
  return changeTable(state, "end", (query) =>
    tableApi(state, "POST", `/shoes/${number}/end${query}`),
  );
}

/**
 * @param {TableState} state
 * @param {bigint} cents
 */
export function topUp(state, cents) {
  return changeTable(state, "top-up", async (query) => {
    for (let { table } = state; ; table = await tableApi(state, "GET", "")) {
      try {
        const path = `/top-ups/${table.top_ups + 1}${query}`;
        return await tableApi(state, "PUT", path, { amount: toText(cents) });
      } catch (error) {
        // Top-ups are numbered. If another tab has used this number, fetch the table and try the
        // next.
        if (!hasCode(error, "out_of_turn")) throw error;
      }
    }
  });
}
