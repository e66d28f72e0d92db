// What a file's own words mean: each word for a result or for pairs, and the words for "no card".

import { field, select, textBox } from "../../components/fields.js";
import { _ } from "../../lib/i18n.js";
import { roleAt } from "./preview.js";

/** @import { Draft } from "./audit-state.js" */
/** @import { Reading } from "./reading-form.js" */

/** The meaning of a word for "no card", and of one for "no pair". */
const NONE = "none";

/** What a word among the results can stand for. @returns {Record<string, string>} */
function wordMeanings() {
  return {
    player: _("Player wins"),
    banker: _("Banker wins"),
    tie: _("Tie"),
    void: _("A void coup"),
    fault: _("An error in the file"),
  };
}

/** What a word in a column of pairs can stand for. */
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
 * The words that get a menu. Each has its options, and the one that holds if it has no code.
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
  // A column that is no longer the results takes its words' meanings with it.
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
 * Each menu, with the code that it shows. That is "" if the word has none that the menu offers.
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
 * The codes on one line, since the verdict rests on them as much as on the roles.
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
 * The codes that the fields show.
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
