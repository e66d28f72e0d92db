// A bet's menus and its file, each following the other, and what can be done with the bet.

import { api } from "../../lib/api.js";
import { saveAs } from "../../lib/downloads.js";
import { openTable } from "../../lib/my-tables.js";
import { address, checkMenus, finished, keep, refresh } from "./bench.js";

/** @import { Bench } from "./bench.js" */

/** @param {string} name @returns {Promise<string>} */
export async function catalogueFile(name) {
  return (await api("GET", `/lab/catalogue/${encodeURIComponent(name)}`)).toml;
}

/** @param {Bench} bench */
function request({ work: { toml, table, decks } }) {
  return { toml, table, decks };
}

/** @param {Bench} bench */
export async function askAboutBet(bench) {
  checkMenus(bench);
  const asked = request(bench);
  /** @type {Api.ReadBet} */
  const answer = await api("POST", "/lab/bet", asked);
  if (bench.ahead === "file" && asked.toml === bench.work.toml)
    Object.assign(bench, { draft: answer.draft, draftText: asked.toml, faults: [], ahead: null });
  return answer;
}

/** @param {Bench} bench */
export function menusChanged(bench) {
  Object.assign(bench, { draftText: "", ahead: "menus" });
  return refresh(bench);
}

/**
 * @param {Bench} bench
 * @param {string} toml
 */
export function setFile(bench, toml) {
  bench.work.toml = toml;
  bench.ahead = toml && toml === bench.draftText ? null : "file";
  return refresh(bench);
}

/**
 * The bet that this replaces stays a step back in the browser's history.
 * @param {Bench} bench
 * @param {string} toml
 */
export function replaceFile(bench, toml) {
  if (bench.signal.aborted) return;
  keep(bench);
  const asking = setFile(bench, toml);
  history.pushState(null, "", address(bench));
  return asking;
}

/** @param {Bench} bench */
function fileName({ draft }) {
  return draft?.name.replace(/[^\p{L}\p{N}_-]+/gu, "-") || "bet";
}

/** @param {Bench} bench */
export async function saveFile(bench) {
  await bench.asking;
  await finished(bench);
  saveAs(new Blob([bench.work.toml], { type: "application/toml" }), `${fileName(bench)}.toml`);
}

/** @param {Bench} bench */
export async function saveParSheet(bench) {
  await bench.asking;
  await finished(bench);
  const { html } = await api("POST", "/lab/par-sheet", request(bench));
  saveAs(new Blob([html], { type: "text/html" }), `${fileName(bench)}-par-sheet.html`);
}

/** @param {Bench} bench */
export async function playBet(bench) {
  await finished(bench);
  await openTable({ table: bench.work.table, own_bet: bench.work.toml });
  keep(bench);
  if (!bench.signal.aborted) location.hash = "#/play";
}
