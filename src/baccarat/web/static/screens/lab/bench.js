// The state of the Lab, and how its answers keep up with the work.

import { inquire } from "../../lib/inquiry.js";
import { changed } from "../../lib/state.js";
import { keepWork, packed } from "./work.js";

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
 * @property {"menus" | "file" | null} ahead Which of the two the other has yet to follow.
 * @property {string} suit Of the next card that is pressed.
 * @property {any} answer The tool's last.
 * @property {boolean} stale Whether the work has changed since the last request.
 * @property {Promise<void> | null} asking
 * @property {AbortSignal} signal
 */
/** @typedef {Inquiry & Fields} Bench */
/**
 * @typedef {object} Tool
 * @property {(bench: Bench) => Promise<unknown>} ask
 * @property {(bench: Bench, rules: Api.Rules) => { element: HTMLElement, show: () => void }} view
 */

const PAUSE = 150;

/** @param {Bench} bench */
export function address({ tab, work }) {
  return `#/lab/${tab}/${packed(work)}`;
}

/** @param {Bench} bench */
export function keep(bench) {
  if (bench.signal.aborted) return;
  keepWork(bench.work);
  // The address changes a moment before the screen hears of it.
  const [, screen, tab = "bet"] = location.hash.split("/");
  if (screen === "lab" && tab === bench.tab) history.replaceState(null, "", address(bench));
}

/** One request at a time, so that quick typing never queues up slow answers. @param {Bench} bench */
async function catchUp(bench) {
  try {
    while (bench.stale && !bench.signal.aborted) {
      await new Promise((resume) => setTimeout(resume, PAUSE));
      bench.stale = false;
      keep(bench);
      await inquire(bench, bench.tool.ask(bench), (answer) => (bench.answer = answer));
    }
  } finally {
    bench.asking = null;
    changed(bench);
  }
}

/** Call after every change to the work. @param {Bench} bench */
export function refresh(bench) {
  if (bench.signal.aborted) return;
  keepWork(bench.work);
  bench.stale = true;
  bench.asking ??= catchUp(bench);
  changed(bench);
  return bench.asking;
}

/** Wait until the work holds what was last chosen in the menus. @param {Bench} bench */
export async function written(bench) {
  if (bench.ahead === "menus") await bench.asking;
}
