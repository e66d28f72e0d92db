// How fast the cards come.

import { select } from "../../components/fields.js";
import { _ } from "../../lib/i18n.js";
import { reporting } from "../../lib/mistakes.js";
import { changed } from "../../lib/state.js";
import { remember } from "../../lib/storage.js";
import { reveal } from "./dealing.js";
import { isRevealing } from "./sitting.js";

/** @import { Sitting } from "./sitting.js" */

/** In milliseconds. A third card waits until its rule can be read. */
const PAUSE = { opening: 450, third: 1300 };

/** @param {Sitting} sitting */
export function paceMenu(sitting) {
  /** @type {[string, string][]} */
  const paces = [
    ["steady", _("Dealer's pace")],
    ["manual", _("Card by card")],
    ["instant", _("At once")],
  ];
  const onchange = () => {
    sitting.pace = menu.value;
    remember("pace", menu.value);
    changed(sitting);
  };
  const menu = select(paces, sitting.pace, { "aria-label": _("Pace of dealing"), onchange });
  return menu;
}

/**
 * Gives a function that starts the wait for the next card, if the dealer is to turn it.
 * @param {Sitting} sitting
 * @param {AbortSignal} signal
 */
export function dealerClock(sitting, signal) {
  let timer = 0;
  const turnCard = reporting(() => reveal(sitting, 1));
  signal.addEventListener("abort", () => clearTimeout(timer));
  return () => {
    clearTimeout(timer);
    if (!isRevealing(sitting) || sitting.pace !== "steady" || signal.aborted) return;
    timer = setTimeout(turnCard, sitting.shown < 4 ? PAUSE.opening : PAUSE.third);
  };
}
