// What a file's own words mean: each word for a result, and the words for "no card".

import { field, select, textBox } from "../../components/fields.js";
import { _ } from "../../lib/i18n.js";
import { roleAt } from "./preview.js";

/** @import { Draft } from "./checking.js" */
/** @import { Reading } from "./reading.js" */

const NO_CARD = "none";

/** What a word among the results can stand for. @returns {Record<string, string>} */
export function wordMeanings() {
  return {
    player: _("Player wins"),
    banker: _("Banker wins"),
    tie: _("Tie"),
    void: _("A void coup"),
    fault: _("An error in the file"),
  };
}

/** @param {Reading} reading */
function codesOf({ mapping }) {
  return new Map(Object.entries(/** @type {Record<string, string>} */ (mapping.codes ?? {})));
}

/**
 * The words that get a menu, each with the meaning that it has without a code, or else "".
 * @param {Reading} reading
 * @param {Draft} draft
 */
function resultWords(reading, draft) {
  const { preview, asked } = reading;
  const coded = [...codesOf(reading)].filter(([, meaning]) => meaning !== NO_CARD);
  const inRows = preview?.columns.filter((_column, at) => roleAt(preview, draft, at) === "winner");
  const words = new Map([...asked, ...coded.map(([word]) => word)].map((word) => [word, ""]));
  for (const { word, usual } of inRows?.flatMap((column) => column.words) ?? [])
    words.set(word, usual ?? "");
  return words;
}

/**
 * @param {Reading} reading
 * @param {Draft} draft
 */
function noCardText(reading, draft) {
  const words = [...codesOf(reading)].filter(([, meaning]) => meaning === NO_CARD);
  return draft.noCard ?? words.map(([word]) => word).join(", ");
}

/**
 * The codes that the fields show. A word that has its usual meaning needs none.
 * @param {Reading} reading
 * @param {Draft} draft
 */
export function codesShown(reading, draft) {
  const codes = codesOf(reading);
  const results = [...resultWords(reading, draft).keys()]
    .map((word) => [word, draft.meanings.get(word) ?? codes.get(word)])
    .filter(([, meaning]) => meaning && meaning !== NO_CARD);
  const noCard = noCardText(reading, draft)
    .split(/[,;，、；]/)
    .map((word) => [word.trim(), NO_CARD])
    .filter(([word]) => word);
  return Object.fromEntries([...results, ...noCard]);
}

/**
 * @param {Reading} reading
 * @param {Draft} draft
 */
export function meaningFields(reading, draft) {
  const codes = codesOf(reading);
  return [...resultWords(reading, draft)].map(([word, usual]) => {
    const options = Object.entries({ ...(!usual && { "": _("Choose…") }), ...wordMeanings() });
    const onchange = () => draft.meanings.set(word, menu.value);
    /** @type {HTMLSelectElement} */
    const menu = select(options, draft.meanings.get(word) ?? codes.get(word) ?? usual, {
      onchange,
    });
    return field(_("“{word}” means", { word }), menu);
  });
}

/**
 * @param {Reading} reading
 * @param {Draft} draft
 */
export function noCardField(reading, draft) {
  const oninput = () => (draft.noCard = box.value);
  /** @type {HTMLInputElement} */
  const box = textBox({ oninput, value: noCardText(reading, draft) });
  return field(_("Words for “no card”, with commas between"), box);
}
