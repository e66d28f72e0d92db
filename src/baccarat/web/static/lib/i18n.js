// Translates the page's messages and formats its numbers. The translations come from the Python
// package's gettext catalogues, as JSON.

import { asset, serverless, siteLanguages } from "./site.js";

export let language = "en";
/**
 * The languages on offer. Each name is in that language itself.
 * @type {{ code: string, name: string }[]}
 */
export let languages = [];
/** @type {Map<string, string>} */
let messages = new Map();

/**
 * Choose the language on the static site, where no server reads the Accept-Language header.
 * @param {string | null} code
 */
function chooseSiteLanguage(code) {
  const preferred = [code, ...navigator.languages.map((tag) => tag.split("-")[0])];
  return preferred.find((candidate) => candidate && siteLanguages.includes(candidate)) ?? "en";
}

/**
 * Fetch a language's messages, and use them from now on.
 * @param {string | null} code If it is null, the browser's preference decides.
 * @param {AbortSignal} [signal]
 */
export async function useLanguage(code, signal) {
  const response = await fetch(
    serverless ? asset(`messages.${chooseSiteLanguage(code)}.json`) : "/messages.json",
    {
      headers: code ? { "Accept-Language": code } : {},
      signal,
    },
  );
  const catalogue = await response.json();
  ({ language, languages } = catalogue);
  messages = new Map(Object.entries(catalogue.messages));
  document.documentElement.lang = language;
}

/**
 * Translate an English message, and fill in its `{placeholders}` from `values`.
 * @param {string} message
 * @param {Record<string, string | number>} [values]
 */
export function _(message, values = {}) {
  return (messages.get(message) ?? message).replace(/\{(\w+)\}/g, (_whole, name) =>
    String(values[name]),
  );
}

/** @param {number} value */
export function number(value, places = 0) {
  return value.toLocaleString(language, {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
  });
}

/** @param {number} share */
export function percent(share, places = 2) {
  return _("{number}%", { number: number(share * 100, places) });
}

/**
 * Join sentences in the way of the current language. Chinese, for one, puts no space between them.
 * @param {string[]} sentences
 */
export function prose(sentences) {
  const pair = (/** @type {string} */ first, /** @type {string} */ second) =>
    _("{first} {second}", { first, second });
  return sentences.length ? sentences.reduce(pair) : "";
}
