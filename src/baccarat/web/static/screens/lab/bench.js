// The state of the Lab, and how its answers keep up with the work.

import { api } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { inquire } from "../../lib/inquiry.js";
import { Mistake } from "../../lib/mistakes.js";
import { changed } from "../../lib/state.js";
import { readNumbers } from "../../lib/typed-numbers.js";
import { faultsIn } from "./faults.js";
import { keepUnwritten, keepWork, packed } from "./work.js";

/** @import { Inquiry } from "../../lib/inquiry.js" */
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
 * @property {"menus" | "file" | null} ahead Which of the two the other has yet to follow.
 * @property {string} suit Of the next card that is pressed.
 * @property {boolean} every Whether a press takes out every such card.
 * @property {any} answer The tool's last.
 * @property {boolean} stale Whether the work has changed since the last request.
 * @property {Promise<void> | null} asking
 * @property {number} retry The timer that asks again while the server is down.
 * @property {AbortSignal} signal
 */
/** @typedef {Inquiry & Fields} Bench */
/**
 * @typedef {object} Tool
 * @property {(bench: Bench) => Promise<unknown>} ask
 * @property {(bench: Bench, rules: Api.Rules) => { element: HTMLElement, show: () => void }} view
 */

/** In milliseconds: after a change, and while the server is down. */
const PAUSE = { typing: 150, retry: 2000 };

/** @param {Bench} bench */
export function address({ tab, work }) {
  return `#/lab/${tab}/${packed(work)}`;
}

/** None while the file is ahead, since the draft is then another bet. @param {Bench} bench */
export function menuFaults({ ahead, faults }) {
  return ahead === "file" ? [] : faults;
}

/** Call before using the bet, so that no fault is worded by the file's keys. @param {Bench} bench */
export function checkMenus(bench) {
  const [fault] = menuFaults(bench);
  if (fault) throw new Mistake(_("Your bet is not finished. {reason}", { reason: fault.message }));
}

/** A file's 1.500 is 1.5, but a person may have meant 1500. @param {Api.Draft | null} draft */
function unclearPays(draft) {
  const lines = draft?.lines ?? [];
  return lines.flatMap(({ pays }, i) => faultsIn(`lines.${i}.pays`, () => readNumbers(pays)));
}

/** @param {Bench} bench */
function store(bench) {
  keepWork(bench.work);
  const onlyInMenus = bench.ahead === "menus" || menuFaults(bench).length > 0;
  keepUnwritten(bench.work, onlyInMenus ? bench.draft : null);
}

/** @param {Bench} bench */
export function keep(bench) {
  if (bench.signal.aborted) return;
  store(bench);
  // The address changes a moment before the screen hears of it.
  const [, screen, tab = "bet"] = location.hash.split("/");
  if (screen === "lab" && tab === bench.tab) history.replaceState(null, "", address(bench));
}

/** Write what the menus hold into the work, which is all that the tools read. @param {Bench} bench */
async function writeMenus(bench) {
  while (bench.ahead === "menus") {
    const asked = JSON.stringify(bench.draft);
    const { toml, faults } = await api("POST", "/lab/file", { draft: bench.draft });
    if (bench.ahead !== "menus" || asked !== JSON.stringify(bench.draft)) continue;
    bench.work.toml = toml;
    Object.assign(bench, { draftText: toml, ahead: null });
    bench.faults = [...unclearPays(bench.draft), ...faults];
    keep(bench);
    changed(bench);
  }
}

/** One request at a time, so that quick typing never queues up slow answers. @param {Bench} bench */
async function catchUp(bench) {
  try {
    while (bench.stale && !bench.signal.aborted) {
      await new Promise((resume) => setTimeout(resume, PAUSE.typing));
      bench.stale = false;
      keep(bench);
      const request = writeMenus(bench).then(() => bench.tool.ask(bench));
      await inquire(bench, request, (answer) => (bench.answer = answer));
    }
  } finally {
    bench.asking = null;
    if (bench.unanswered === "offline") bench.retry = setTimeout(() => refresh(bench), PAUSE.retry);
    changed(bench);
  }
}

/** Call after every change to the work. @param {Bench} bench */
export function refresh(bench) {
  if (bench.signal.aborted) return;
  clearTimeout(bench.retry);
  store(bench);
  bench.stale = true;
  bench.asking ??= catchUp(bench);
  changed(bench);
  return bench.asking;
}

/**
 * Make the work hold what was last chosen in the menus, or else throw the reason why it cannot.
 * @param {Bench} bench
 */
export async function written(bench) {
  if (bench.ahead === "menus") await bench.asking;
  await writeMenus(bench);
}

/** Whatever hands the work on must call this first. @param {Bench} bench */
export async function finished(bench) {
  await written(bench);
  checkMenus(bench);
}
