// Exports all tables, scorecards and learners. If the server says that they do not fit in one file, the
// selection is halved until each part fits.

import { api, RequestError, send } from "../../lib/api.js";
import { myScorecards } from "../../lib/my-scorecards.js";
import { myTables } from "../../lib/my-tables.js";

/**
 * What to export. `tokens` are the tables'. If `learners` is null, every learner is included.
 * @typedef {{ tokens: string[], scorecards: string[], learners: string[] | null }} Selection
 */

/**
 * Split a selection in two, or return null if it holds only one item.
 * @param {Selection} selection
 * @returns {Promise<Selection[] | null>}
 */
async function splitInHalf({ tokens, scorecards, learners }) {
  /** @type {string[]} */
  const names =
    learners ??
    (await api("GET", "/training/learners")).learners.map(
      (/** @type {{ learner: string }} */ row) => row.learner,
    );
  const count = tokens.length + scorecards.length + names.length;
  if (count < 2) return null;
  const inTokens = Math.floor(count / 2);
  const inScorecards = Math.max(0, inTokens - tokens.length);
  const inNames = Math.max(0, inScorecards - scorecards.length);
  return [
    {
      tokens: tokens.slice(0, inTokens),
      scorecards: scorecards.slice(0, inScorecards),
      learners: names.slice(0, inNames),
    },
    {
      tokens: tokens.slice(inTokens),
      scorecards: scorecards.slice(inScorecards),
      learners: names.slice(inNames),
    },
  ];
}

/**
 * Return the export's files, each of which can be imported by itself. A null in the list stands for
 * a table or learner that is too large for any file.
 * @param {Selection} [selection]
 * @returns {Promise<(Blob | null)[]>}
 */
export async function exportFiles(
  selection = { tokens: myTables(), scorecards: myScorecards(), learners: null },
) {
  try {
    return [await (await send("POST", "/data/export", selection)).blob()];
  } catch (error) {
    if (!(error instanceof RequestError && error.code === "limit")) throw error;
  }
  const parts = await splitInHalf(selection);
  return parts ? [...(await exportFiles(parts[0])), ...(await exportFiles(parts[1]))] : [null];
}
