// The fields in which the user says what a file's own words mean, such as "Win" in a column of
// results. There is a menu for each word for a result or for pairs, and a text box for the words
// that mean "no card". A word's "code" is the meaning that the mapping gives it.

import { field, select, textBox } from "../../components/fields.js";
import { _ } from "../../lib/i18n.js";
import { roleAt } from "./preview.js";

/** @import { Draft } from "./audit-state.js" */
/** @import { Reading } from "./reading-form.js" */

/** The code of a word that means "no card", and also of one that means "no pair". */
const NONE = "none";

/**
 * Return the possible meanings of a word in a column of results, each with its label.
 * @returns {Record<string, string>}
 */
function wordMeanings() {
  return {
    player: _("Player wins"),
    banker: _("Banker wins"),
    tie: _("Tie"),
    void: _("A void coup"),
    fault: _("An error in the file"),
  };
}

/** Return the possible meanings of a word in a column of pairs, each with its label. */
function pairMeanings() {
  return {
    "": _("What it says"),
    player: _("Player has a pair"),
    banker: _("Banker has a pair"),
    both: _("Both have a pair"),
    [NONE]: _("Neither has a pair"),
  };
}

/** @param {Reading} reading */
function codesOf({ mapping }) {
  return new Map(Object.entries(/** @type {Record<string, string>} */ (mapping.codes ?? {})));
}

/**
 * Return the words that get a menu. Each has its `options`, and the `usual` meaning that applies if
 * the word has no code.
 * @param {Reading} reading
 * @param {Draft} draft
 */
function menusFor(reading, draft) {
  const { preview, asked } = reading;
  const wordsUnder = (/** @type {string} */ role) =>
    preview?.columns.flatMap(({ words }, at) =>
      roleAt(preview, draft, at) === role ? words : [],
    ) ?? [];
  const result = (/** @type {string} */ usual) => ({
    options: { ...(!usual && { "": _("Choose…") }), ...wordMeanings() },
    usual,
  });
  const pair = { options: pairMeanings(), usual: "" };
  /** @type {Map<string, { options: Record<string, string>, usual: string }>} */
  const menus = new Map();
  for (const [word, meaning] of codesOf(reading))
    if (meaning !== NONE) menus.set(word, meaning === "both" ? pair : result(""));
  for (const word of asked) if (!codesOf(reading).has(word)) menus.set(word, result(""));
  // If the user has given the column of results another role, drop the menus of its words.
  for (const [at, { role, words }] of preview?.columns.entries() ?? [])
    if (preview && role === "winner" && roleAt(preview, draft, at) !== role)
      for (const { word } of words) menus.delete(word);
  for (const { word } of wordsUnder("pairs")) menus.set(word, pair);
  for (const { word, usual } of wordsUnder("winner")) menus.set(word, result(usual ?? ""));
  return menus;
}

/**
 * @param {Reading} reading
 * @param {Draft} draft
 */
function noCardText(reading, draft) {
  const menus = menusFor(reading, draft);
  const inMenu = (/** @type {string} */ word) => Boolean(menus.get(word)?.options[NONE]);
  const codes = [...codesOf(reading)].filter(
    ([word, meaning]) => meaning === NONE && !inMenu(word),
  );
  return draft.noCard ?? codes.map(([word]) => word).join(", ");
}

/**
 * Return each menu with its current code, which is "" if the word has no code that the menu offers.
 * @param {Reading} reading
 * @param {Draft} draft
 */
function choices(reading, draft) {
  const codes = codesOf(reading);
  return [...menusFor(reading, draft)].map(([word, menu]) => {
    const code = draft.meanings.get(word) ?? codes.get(word) ?? "";
    return { word, ...menu, code: Object.hasOwn(menu.options, code) ? code : "" };
  });
}

/** @param {Reading} reading @param {Draft} draft */
function noCardWords(reading, draft) {
  const words = noCardText(reading, draft).split(/[,;，、；]/);
  return words.map((word) => word.trim()).filter(Boolean);
}

/**
 * Summarise the codes on one line. It stays visible while the fields are collapsed, because the
 * verdict depends on the codes as much as on the roles.
 * @param {Reading} reading
 * @param {Draft} draft
 */
export function codesInWords(reading, draft) {
  const said = (/** @type {string} */ name, /** @type {string} */ meaning) =>
    _("“{name}”: {meaning}", { name, meaning });
  const coded = choices(reading, draft).filter(({ code }) => code);
  return [
    ...coded.map(({ word, options, code }) => said(word, options[code])),
    ...noCardWords(reading, draft).map((word) => said(word, _("No card"))),
  ].join(" · ");
}

/**
 * Return the mapping's `codes` as the fields now stand.
 * @param {Reading} reading
 * @param {Draft} draft
 */
export function codesShown(reading, draft) {
  const chosen = choices(reading, draft).map(({ word, code }) => [word, code]);
  const noCard = noCardWords(reading, draft).map((word) => [word, NONE]);
  return Object.fromEntries([...chosen, ...noCard].filter(([, code]) => code));
}

/**
 * @param {Reading} reading
 * @param {Draft} draft
 */
export function meaningFields(reading, draft) {
  return choices(reading, draft).map(({ word, options, usual, code }) => {
    const onchange = () => draft.meanings.set(word, menu.value);
    /** @type {HTMLSelectElement} */
    const menu = select(Object.entries(options), code || usual, { onchange });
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
