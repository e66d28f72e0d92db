// Whether this is the site that runs without a server, and where its files are.

const offered = document.querySelector("meta[name=site-languages]")?.getAttribute("content");

export const siteLanguages = offered?.split(" ") ?? [];
export const serverless = siteLanguages.length > 0;

/** @param {string} name */
export const asset = (name) => new URL(`../${name}`, import.meta.url).href;
