// How fast the cards come.

import { field, select } from "../../components/fields.js";
import { _ } from "../../lib/i18n.js";
import { reporting } from "../../lib/mistakes.js";
import { changed } from "../../lib/state.js";
import { remember } from "../../lib/storage.js";
import { reveal } from "./dealing.js";
import { isRevealing, onFelt } from "./sitting.js";
import { act } from "./sync.js";

/** @import { Sitting } from "./sitting.js" */

/** In milliseconds. A third card waits until its rule can be read. */
const PAUSE = { opening: 450, third: 1300, rest: 900, retry: 1500 };

/** @param {Sitting} sitting */
export function paceMenu(sitting) {
  /** @type {[string, string][]} */
  const paces = [
    ["steady", _("Dealer's pace")],
    ["manual", _("Card by card")],
    ["squeeze", _("Squeeze")],
    ["instant", _("At once")],
  ];
  const onchange = () => {
    sitting.pace = menu.value;
    remember("pace", menu.value);
    changed(sitting);
  };
  const menu = select(paces, sitting.pace, { onchange });
  return field(_("Pace of dealing"), menu);
}

/**
 * What happens next by itself, and after how long.
 * @param {Sitting} sitting
 * @returns {[pause: number, action: () => unknown] | null}
 */
function nextMove(sitting) {
  const shown = onFelt(sitting)?.shown ?? 0;
  if (isRevealing(sitting) && sitting.pace === "steady") {
    return [shown < 4 ? PAUSE.opening : PAUSE.third, () => reveal(sitting, 1)];
  }
  if (sitting.resting)
    return [PAUSE.rest, () => changed(Object.assign(sitting, { resting: false }))];
  return sitting.behind && !sitting.requests ? [PAUSE.retry, () => act(sitting)] : null;
}

/**
 * Gives a function that starts the wait for the next move.
 * @param {Sitting} sitting
 * @param {AbortSignal} signal
 */
export function dealerClock(sitting, signal) {
  let timer = 0;
  signal.addEventListener("abort", () => clearTimeout(timer));
  return () => {
    clearTimeout(timer);
    const move = !signal.aborted && nextMove(sitting);
    if (move) timer = setTimeout(reporting(move[1]), move[0]);
  };
}
