// Short texts about a scorecard that several parts of the Score screen show.

import { cardFace } from "../../components/card.js";
import { _, language, prose } from "../../lib/i18n.js";

/** @param {string} time */
export function timeWords(time) {
  return new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

/**
 * Return a shoe's name, or the time when it was started if it has no name.
 * @param {Pick<Api.Scorecard, "name" | "started" | "copy">} scorecard
 */
export function shoeTitle({ name, started, copy }) {
  const title = name || timeWords(started);
  return copy ? _("{table} (copy)", { table: title }) : title;
}

/** @param {string[]} cards */
export function cardsText(cards) {
  return cards.map(cardFace).join(" ");
}

/**
 * Say how the shoe stands: whose card is next in a coup in progress, or else the last result.
 * @param {Api.Scorecard} scorecard
 */
export function latestWords({ pending, frame, announcement, coups }) {
  if (pending.length && frame) return frame.result;
  if (!announcement) return _("No coups yet.");
  return prose([_("Coup {number}.", { number: coups.length }), announcement]);
}
