// The actions of the "Your bet" tool: editing the bet in either form, pricing it, saving it and
// playing it.

import { api } from "../../lib/api.js";
import { saveAs } from "../../lib/downloads.js";
import { openTable } from "../../lib/my-tables.js";
import {
  address,
  checkMenus,
  readMeter,
  refresh,
  requireFinishedBet,
  saveWorkAndAddress,
} from "./lab-state.js";
import { tableRequest } from "./work.js";

/** @import { LabState } from "./lab-state.js" */

/** @param {string} name @returns {Promise<string>} */
export async function catalogueFile(name) {
  return (await api("GET", `/lab/catalogue/${encodeURIComponent(name)}`)).toml;
}

/** @param {LabState} lab */
function request(lab) {
  return { toml: lab.work.toml, meter: readMeter(lab), ...tableRequest(lab.work) };
}

/**
 * Price the bet. If the file was edited, also update the menus from the server's response.
 * @param {LabState} lab
 */
export async function fetchBetOdds(lab) {
  checkMenus(lab);
  const asked = request(lab);
  /** @type {Api.ReadBet} */
  const answer = await api("POST", "/lab/bet", asked);
  if (lab.pendingEdit === "file" && asked.toml === lab.work.toml)
    Object.assign(lab, {
      draft: answer.draft,
      draftText: asked.toml,
      faults: [],
      pendingEdit: null,
    });
  return answer;
}

/** @param {LabState} lab */
export function menusChanged(lab) {
  Object.assign(lab, { draftText: "", pendingEdit: "menus" });
  return refresh(lab);
}

/**
 * @param {LabState} lab
 * @param {string} toml
 */
export function setFile(lab, toml) {
  lab.work.toml = toml;
  lab.pendingEdit = toml && toml === lab.draftText ? null : "file";
  return refresh(lab);
}

/**
 * Replace the whole bet. This adds an entry to the browser's history, so that Back restores the old
 * bet.
 * @param {LabState} lab
 * @param {string} toml
 */
export function replaceFile(lab, toml) {
  if (lab.signal.aborted) return;
  saveWorkAndAddress(lab);
  const refreshing = setFile(lab, toml);
  history.pushState(null, "", address(lab));
  return refreshing;
}

/** @param {LabState} lab */
function fileName({ draft, answer }) {
  return (draft ?? answer)?.name.replace(/[^\p{L}\p{N}_-]+/gu, "-") || "bet";
}

/** @param {LabState} lab */
export async function saveFile(lab) {
  await lab.refreshing;
  await requireFinishedBet(lab);
  saveAs(new Blob([lab.work.toml], { type: "application/toml" }), `${fileName(lab)}.toml`);
}

/** @param {LabState} lab */
export async function saveParSheet(lab) {
  await lab.refreshing;
  await requireFinishedBet(lab);
  const { html } = await api("POST", "/lab/par-sheet", request(lab));
  saveAs(new Blob([html], { type: "text/html" }), `${fileName(lab)}-par-sheet.html`);
}

/** @param {LabState} lab */
export async function playBet(lab) {
  await requireFinishedBet(lab);
  // A table is played with its own number of decks.
  await openTable({ ...tableRequest(lab.work), decks: undefined, own_bet: lab.work.toml });
  saveWorkAndAddress(lab);
  if (!lab.signal.aborted) location.hash = "#/play";
}
