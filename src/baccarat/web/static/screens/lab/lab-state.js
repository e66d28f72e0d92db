// The state of the Lab, and how its answers keep up with the work.

import { api } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { trackRequest } from "../../lib/request-state.js";
import { changed } from "../../lib/state.js";
import { readNumbers } from "../../lib/typed-numbers.js";
import { faultsIn } from "./faults.js";
import { encodeWork, saveUnwrittenMenus, saveWork } from "./work.js";

/** @import { RequestState } from "../../lib/request-state.js" */
/** @import { Work } from "./work.js" */

/**
 * @typedef {object} Fields
 * @property {string} tab
 * @property {Tool} tool
 * @property {Work} work
 * @property {Api.Menus} menus
 * @property {Api.Draft | null} draft What the menus hold.
 * @property {string} draftText The file that says the same as the draft, or else empty.
 * @property {Api.DraftFault[]} faults Of the draft, when it was last written.
 * @property {"menus" | "file" | null} pendingEdit Which of the two the other has yet to follow.
 * @property {string} suit Of the next card that is pressed.
 * @property {boolean} every Whether a press takes out every such card.
 * @property {any} answer The tool's last.
 * @property {boolean} stale Whether the work has changed since the last request.
 * @property {Promise<void> | null} refreshing
 * @property {number} retry The timer that asks again while the server is down.
 * @property {AbortSignal} signal
 */
/** @typedef {RequestState & Fields} LabState */
/**
 * @typedef {object} Tool
 * @property {(lab: LabState) => Promise<unknown>} fetchAnswer
 * @property {(lab: LabState, rules: Api.Rules) => { element: HTMLElement, show: () => void }} view
 */

/** In milliseconds: after a change, and while the server is down. */
const PAUSE = { typing: 150, retry: 2000 };

/** @param {LabState} lab */
export function address({ tab, work }) {
  return `#/lab/${tab}/${encodeWork(work)}`;
}

/** None while the file is ahead, since the draft is then another bet. @param {LabState} lab */
export function menuFaults({ pendingEdit: pendingEdit, faults }) {
  return pendingEdit === "file" ? [] : faults;
}

/** Call before using the bet, so that no fault is worded by the file's keys. @param {LabState} lab */
export function checkMenus(lab) {
  const [fault] = menuFaults(lab);
  if (fault) throw new Mistake(_("Your bet is not finished. {reason}", { reason: fault.message }));
}

/** A file's 1.500 is 1.5, but a person may have meant 1500. @param {Api.Draft | null} draft */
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

/** @param {LabState} lab */
export function saveWorkAndAddress(lab) {
  if (lab.signal.aborted) return;
  saveToTab(lab);
  // The address changes a moment before the screen hears of it.
  const [, screen, tab = "bet"] = location.hash.split("/");
  if (screen === "lab" && tab === lab.tab) history.replaceState(null, "", address(lab));
}

/** Write what the menus hold into the work, which is all that the tools read. @param {LabState} lab */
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

/** One request at a time, so that quick typing never queues up slow answers. @param {LabState} lab */
async function fetchUntilCurrent(lab) {
  try {
    while (lab.stale && !lab.signal.aborted) {
      await new Promise((resume) => setTimeout(resume, PAUSE.typing));
      lab.stale = false;
      saveWorkAndAddress(lab);
      const request = writeMenus(lab).then(() => lab.tool.fetchAnswer(lab));
      await trackRequest(lab, request, (answer) => (lab.answer = answer));
    }
  } finally {
    lab.refreshing = null;
    if (lab.noAnswerCode === "offline") lab.retry = setTimeout(() => refresh(lab), PAUSE.retry);
    changed(lab);
  }
}

/** Call after every change to the work. @param {LabState} lab */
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
 * Make the work hold what was last chosen in the menus, or else throw the reason why it cannot.
 * @param {LabState} lab
 */
export async function flushMenus(lab) {
  if (lab.pendingEdit === "menus") await lab.refreshing;
  await writeMenus(lab);
}

/** Whatever hands the work on must call this first. @param {LabState} lab */
export async function requireFinishedBet(lab) {
  await flushMenus(lab);
  checkMenus(lab);
}
