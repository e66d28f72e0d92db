// The state of the Lab, and the loop that keeps its answer up to date with what the user enters.
//
// Everything that the user has entered is called the "work" (see work.js). The user's bet can be
// edited in two forms: as TOML text (the "file", `work.toml`), and through menus (the "draft"). The
// server converts each form into the other, and `pendingEdit` names the form whose latest edit has
// not been converted yet.

import { api, hasCode } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { readAmount, toText } from "../../lib/money.js";
import { trackRequest } from "../../lib/request-state.js";
import { changed } from "../../lib/state.js";
import { readNumbers } from "../../lib/typed-numbers.js";
import { UserError } from "../../lib/user-errors.js";
import { faultsIn } from "./faults.js";
import { encodeWork, saveUnwrittenMenus, saveWork, tableRequest } from "./work.js";

/** @import { RequestState } from "../../lib/request-state.js" */
/** @import { Work } from "./work.js" */

/**
 * @typedef {object} Fields
 * @property {string} tab The current tool's name in the address.
 * @property {Tool} tool
 * @property {Work} work
 * @property {Api.Menus} menus The conditions that the menus offer, and the Lab's limits.
 * @property {Api.LabTable | null} table The bets on offer at the chosen table.
 * @property {string} tableAsked The request, as JSON, that `table` answers.
 * @property {string} tableError Why the server refused the chosen table, or "" if it did not.
 * @property {Api.Draft | null} draft The bet as the menus hold it, or null if they do not.
 * @property {string} draftText The same bet as a file, or "" if the draft has changed since it was
 *   converted.
 * @property {Api.DraftFault[]} faults What was wrong with the draft when it was last converted.
 * @property {"menus" | "file" | null} pendingEdit The form that has an unconverted edit.
 * @property {string} suit In the Shoe tool, the suit of the next card that is pressed.
 * @property {boolean} every In the Shoe tool, whether a press removes all such cards.
 * @property {any} answer The tool's latest answer.
 * @property {boolean} stale Whether the work has changed since the last request.
 * @property {Promise<void> | null} refreshing The running loop of requests, if there is one.
 * @property {number} retry The timer that asks again while the server is down.
 * @property {AbortSignal} signal
 */
/** @typedef {RequestState & Fields} LabState */
/**
 * One of the Lab's three tabs.
 * @typedef {object} Tool
 * @property {(lab: LabState) => Promise<unknown>} fetchAnswer
 * @property {(lab: LabState, rules: Api.Rules) => { element: HTMLElement, show: () => void }} view
 */

/**
 * Pauses in milliseconds: before sending a change, and between attempts while the server is down.
 */
const PAUSE = { typing: 150, retry: 2000 };

/** @param {LabState} lab */
export function address({ tab, work }) {
  return `#/lab/${tab}/${encodeWork(work)}`;
}

/**
 * Return the draft's faults. There are none while the file has an unconverted edit, because the
 * draft is then out of date.
 * @param {LabState} lab
 */
export function menuFaults({ pendingEdit: pendingEdit, faults }) {
  return pendingEdit === "file" ? [] : faults;
}

/**
 * Throw the menus' first fault, if they have one. Call this before sending the bet, because the
 * server would describe the fault by the file's keys, which a user of the menus does not know.
 * @param {LabState} lab
 */
export function checkMenus(lab) {
  const [fault] = menuFaults(lab);
  if (fault)
    throw new UserError(_("Your bet is not finished. {reason}", { reason: fault.message }));
}

/**
 * Return a fault for each pay like 1.500. A bet file reads that as 1.5, but the user may have meant
 * 1500.
 * @param {Api.Draft | null} draft
 */
function ambiguousPays(draft) {
  const lines = draft?.lines ?? [];
  return lines.flatMap(({ pays }, i) => faultsIn(`lines.${i}.pays`, () => readNumbers(pays)));
}

/** @param {LabState} lab */
function saveToTab(lab) {
  saveWork(lab.work);
  const onlyInMenus = lab.pendingEdit === "menus" || menuFaults(lab).length > 0;
  saveUnwrittenMenus(lab.work, onlyInMenus ? lab.draft : null);
}

/**
 * Save the work for this tab, and put it in the address.
 * @param {LabState} lab
 */
export function saveWorkAndAddress(lab) {
  if (lab.signal.aborted) return;
  saveToTab(lab);
  // Check the address first: the user may have just navigated away, before the signal aborts.
  const [, screen, tab = "bet"] = location.hash.split("/");
  if (screen === "lab" && tab === lab.tab) history.replaceState(null, "", address(lab));
}

/**
 * Have the server convert the draft into the work's file, which is the only form that the tools
 * send. Repeat if the draft changes while the request is under way.
 * @param {LabState} lab
 */
async function writeMenus(lab) {
  while (lab.pendingEdit === "menus") {
    const asked = JSON.stringify(lab.draft);
    const { toml, faults } = await api("POST", "/lab/file", { draft: lab.draft });
    if (lab.pendingEdit !== "menus" || asked !== JSON.stringify(lab.draft)) continue;
    lab.work.toml = toml;
    Object.assign(lab, { draftText: toml, pendingEdit: null });
    lab.faults = [...ambiguousPays(lab.draft), ...faults];
    saveWorkAndAddress(lab);
    changed(lab);
  }
}

/**
 * Fetch the bets on offer, if the table has changed.
 * @param {LabState} lab
 */
async function fetchTable(lab) {
  const request = { ...tableRequest(lab.work), decks: undefined };
  if (JSON.stringify(request) === lab.tableAsked && !lab.tableError) return;
  lab.table = await api("POST", "/lab/table", request).catch((error) => {
    if (hasCode(error, "bad_input")) lab.tableError = error.message;
    throw error;
  });
  Object.assign(lab, { tableAsked: JSON.stringify(request), tableError: "" });
  changed(lab);
}

/**
 * Return the meter for a request, or null if none is typed.
 * @param {LabState} lab
 */
export function readMeter({ work }) {
  const typed = work.meter.trim();
  if (!typed) return null;
  // An amount must be above zero, but a meter can be empty.
  return Number(readNumbers(typed)) === 0 ? "0" : toText(readAmount(typed));
}

/**
 * Fetch the tool's answer until it matches the work. Only one request is made at a time, so that
 * quick typing does not queue up slow calculations.
 * @param {LabState} lab
 */
async function fetchUntilCurrent(lab) {
  try {
    while (lab.stale && !lab.signal.aborted) {
      await new Promise((resume) => setTimeout(resume, PAUSE.typing));
      lab.stale = false;
      saveWorkAndAddress(lab);
      const request = writeMenus(lab)
        .then(() => fetchTable(lab))
        .then(() => lab.tool.fetchAnswer(lab));
      await trackRequest(lab, request, (answer) => (lab.answer = answer));
    }
  } finally {
    lab.refreshing = null;
    if (lab.noAnswerCode === "offline") lab.retry = setTimeout(() => refresh(lab), PAUSE.retry);
    changed(lab);
  }
}

/**
 * Save the work and bring the answer up to date. Call this after every change to the work.
 * @param {LabState} lab
 */
export function refresh(lab) {
  if (lab.signal.aborted) return;
  clearTimeout(lab.retry);
  saveToTab(lab);
  lab.stale = true;
  lab.refreshing ??= fetchUntilCurrent(lab);
  changed(lab);
  return lab.refreshing;
}

/**
 * Wait until the work includes the latest edit in the menus. Throw if it cannot be converted.
 * @param {LabState} lab
 */
export async function flushMenus(lab) {
  if (lab.pendingEdit === "menus") await lab.refreshing;
  await writeMenus(lab);
}

/**
 * Make sure that the work's file is up to date and that the menus have no fault, or else throw.
 * Call this before saving, linking or playing the bet.
 * @param {LabState} lab
 */
export async function requireFinishedBet(lab) {
  await flushMenus(lab);
  checkMenus(lab);
}
