// The static site's Licences screen. It shows licences.json, which hosting/licences.py writes
// during the build.

import { panel } from "../../components/panel.js";
import { throwOffline } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { asset } from "../../lib/site.js";

/**
 * @typedef {object} Package
 * @property {string} name
 * @property {string} version
 * @property {string} licence
 * @property {string[]} links
 * @property {Record<string, string>} texts Maps the name of each licence file to its text.
 * @property {string | null} source The path of a zip of its source, if the site carries one.
 */

/** @param {Package} carried */
function packagePanel({ name, version, licence, links, texts, source }) {
  const file = (/** @type {string[]} */ [title, text]) =>
    h("details", { lang: "en" }, h("summary", {}, title), h("pre", {}, text));
  return panel(
    `${name} ${version}`.trim(),
    "package",
    h("p", { lang: "en" }, licence),
    h(
      "ul",
      {},
      links.map((href) => h("li", {}, h("a", { href, rel: "noreferrer" }, href))),
      source && h("li", {}, h("a", { href: asset(source), download: "" }, _("Download source"))),
    ),
    ...Object.entries(texts).map(file),
  );
}

/** @type {ScreenDefinition<Package[], HTMLElement>} */
export const licencesScreen = {
  open: () =>
    fetch(asset("licences.json"))
      .then((response) => response.json())
      .catch(throwOffline),
  view: (packages) =>
    h(
      "div",
      { class: "page licences" },
      h("h1", {}, _("Licences")),
      h(
        "p",
        {},
        _(
          "This site carries the software below, each under its own licence. The links lead to its source. Those without a version are compiled into Pyodide.",
        ),
      ),
      packages.map(packagePanel),
    ),
  translate: async () => {},
};
