// Tells whether the page is running as the static site, which has no server. The site's build marks
// that by adding a `site-languages` meta tag to index.html.

const offered = document.querySelector("meta[name=site-languages]")?.getAttribute("content");

export const siteLanguages = offered?.split(" ") ?? [];
/** The part of the site's first download that is the page's own files. The engine is the rest. */
export const pageShare = Number(
  document.querySelector("meta[name=page-share]")?.getAttribute("content") ?? 0,
);
export const serverless = siteLanguages.length > 0;

/**
 * Return the URL of one of the page's files, given its path from the folder of main.js.
 * @param {string} name
 */
export const asset = (name) => new URL(`../${name}`, import.meta.url).href;
