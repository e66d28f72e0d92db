// What the browser keeps of a sitting over a reload.

import { recall, remember } from "../../lib/storage.js";

/** @import { Sitting } from "./sitting.js" */

/**
 * This tab's chips for coup `serial`, and how many of its cards are out.
 * @typedef {{ serial: number, shown: number, stakes: Record<string, string> }} Bookmark
 */

const MOST_COMMITMENTS = 100;

/**
 * @param {Sitting} sitting
 * @returns {Bookmark}
 */
export function bookmarkOf({ token }) {
  return recall(`place.${token}`, { serial: 0, shown: 0, stakes: {} }, sessionStorage);
}

/**
 * @param {Sitting} sitting
 * @param {Partial<Bookmark>} change
 */
export function moveBookmark(sitting, change) {
  remember(`place.${sitting.token}`, { ...bookmarkOf(sitting), ...change }, sessionStorage);
}

/**
 * The commitments that this browser saw before it gave a seed, by the shoe's number.
 * @param {Sitting} sitting
 * @returns {Record<string, string>}
 */
export function notedCommitments({ token }) {
  return recall(`noted.${token}`, {});
}

/** @param {Sitting} sitting */
export function noteCommitment(sitting) {
  const { number, commitment } = sitting.table.shoe;
  const noted = [...Object.entries(notedCommitments(sitting)), [number, commitment]];
  remember(`noted.${sitting.token}`, Object.fromEntries(noted.slice(-MOST_COMMITMENTS)));
}
