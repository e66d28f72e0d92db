// Keeping a sitting equal to the server's table. Every change ends with a look at the server,
// so it makes no difference whether its own answer arrived.

import { notify } from "../../components/notice.js";
import { _ } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { toCents, toStakes } from "../../lib/money.js";
import { findTable, openTable, sitAt, tableInUse } from "../../lib/my-tables.js";
import { serverless } from "../../lib/site.js";
import { changed, inTurn } from "../../lib/state.js";
import { keep } from "./memory.js";
import { firstShown, newSitting, tableApi } from "./sitting.js";

/** @import { Seen, Sitting } from "./sitting.js" */

export const COUPS_A_PAGE = 8;

/** Sit at this tab's table, or else at a new one. */
export async function takeSeat() {
  const last = tableInUse();
  const found = last ? await findTable(last) : null;
  if (last && !found) {
    notify(
      serverless
        ? _("This browser no longer has your last table, so a new one was opened.")
        : _("Your last table is not in this server's data folder, so a new one was opened."),
    );
  }
  const token = found ? last : await openTable({});
  sitAt(token);
  const sitting = newSitting(token, found ?? /** @type {Api.Table} */ (await findTable(token)));
  await refresh(sitting);
  return sitting;
}

/**
 * @param {Sitting} sitting
 * @param {number} until
 * @returns {Promise<Api.PastCoup[]>}
 */
export async function fetchPastCoups(sitting, until) {
  return (await tableApi(sitting, "GET", `/coups?limit=${COUPS_A_PAGE}&until=${until}`)).coups;
}

/**
 * @param {Sitting} sitting
 * @param {number} serial
 * @param {string} path Of the shoe whose roads are shown.
 * @param {Api.Shoe} [following] If it is not that shoe.
 * @returns {Promise<Seen>}
 */
async function look(sitting, serial, path, following) {
  const get = (/** @type {string} */ rest) => tableApi(sitting, "GET", `/shoes/${rest}`);
  const [shoe, coups] = await Promise.all([get(path), fetchPastCoups(sitting, serial)]);
  const next = following ?? shoe;
  const ended = next.number > 1 ? await get(String(next.number - 1)) : null;
  const earlier = sitting.views?.after;
  const odds = earlier?.serial === serial ? earlier.odds : null;
  const seen = { serial, shoe, next, ended, coups, odds };
  // Not awaited: the cards need not wait for the odds.
  get(`${next.number}/odds?coups=${next.coups}`)
    .then(
      (priced) => (seen.odds = priced),
      () => (sitting.behind = true),
    )
    .then(() => changed(sitting));
  return seen;
}

/**
 * @param {Api.PastCoup} coup
 * @param {Stakes} stakes
 */
function wasDealtFor({ bets }, stakes) {
  const same = bets.every(({ bet, stake }) => stakes[bet] === toCents(stake));
  return same && bets.length === Object.keys(stakes).length;
}

/**
 * Fetch all, and only then change anything. Tells what became of a deal that was sent.
 * @param {Sitting} sitting
 */
async function refresh(sitting) {
  const { sent } = sitting;
  /** @type {(serial: number) => Promise<Api.DealtCoup>} */
  const coup = (serial) => tableApi(sitting, "GET", `/coups/${serial}`);
  /** @type {Api.Table} */
  const table = await tableApi(sitting, "GET", "");
  const last = table.coups ? await coup(table.coups) : null;
  const due = sent.stakes.length > 0 && sent.serial <= table.coups;
  const dealt = due ? (sent.serial === table.coups ? last : await coup(sent.serial)) : null;
  const mine = dealt !== null && sent.stakes.some((stakes) => wasDealtFor(dealt, stakes));
  const first = { serial: sent.serial, shown: firstShown(sitting) };
  const turned = mine ? first : sitting.turned;
  const hidden = last?.serial === turned.serial && turned.shown < last.frames.length;
  const [after, before] = await Promise.all([
    look(sitting, table.coups, String(last?.shoe ?? table.shoe.number), table.shoe),
    hidden && look(sitting, last.serial - 1, `${last.shoe}?coups=${last.number - 1}`),
  ]);

  if (table.coups !== sitting.table.coups) Object.assign(sitting, { listed: null, browsed: null });
  if (after.ended?.number !== sitting.views?.after.ended?.number) sitting.recordNumber = "";
  if (sitting.behind) notify();
  Object.assign(sitting, { table, last, views: { before: before || after, after }, behind: false });
  if (dealt) sitting.sent = { serial: 0, stakes: [] };
  if (mine) sitting.turned = first;
  if (mine && dealt.bets.length) sitting.stakeSteps = [{}];
  const staked = after.coups.find(({ bets }) => bets.length > 0);
  if (staked) sitting.lastStakes = toStakes(staked.bets.map(({ bet, stake }) => [bet, stake]));
  keep(sitting);
  return dealt && (mine ? "dealt" : "overtaken");
}

/**
 * Make a change, after any earlier ones, and then catch up with the server.
 * @param {Sitting} sitting
 * @param {() => Promise<unknown>} [change]
 */
export function act(sitting, change = async () => {}) {
  sitting.requests++;
  changed(sitting);
  return inTurn(sitting, async () => {
    const [made] = await Promise.allSettled([change()]);
    const [found] = await Promise.allSettled([refresh(sitting)]);
    sitting.requests--;
    sitting.behind ||= found.status === "rejected";
    changed(sitting);
    if (found.status === "rejected") throw found.reason;
    if (found.value === "overtaken") {
      throw new Mistake(
        _(
          "This table has moved on in another tab. It is now up to date, and nothing was dealt here.",
        ),
      );
    }
    if (made.status === "rejected" && found.value !== "dealt") throw made.reason;
  });
}

/** @param {Sitting} sitting */
export function translateSitting(sitting) {
  return act(sitting, async () => {
    const { replay } = sitting;
    if (replay) replay.coup = await tableApi(sitting, "GET", `/coups/${replay.coup.serial}`);
  });
}
