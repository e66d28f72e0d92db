// Draws the parts around every screen: the masthead with its navigation, the footer and the
// window's title.

import { byId, fill, h, refill } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { asset, serverless } from "../lib/site.js";
import { languageMenu } from "./language-menu.js";
import { offlineLine } from "./offline-line.js";
import { drawStatus } from "./status.js";

/** @typedef {"play" | "learn" | "train" | "score" | "audit" | "lab"} Section */

/**
 * @param {Section} section
 * @param {(code: string) => unknown} switchLanguage
 */
export function drawMasthead(section, switchLanguage) {
  const titles = {
    play: _("Play"),
    learn: _("Learn"),
    train: _("Train"),
    score: _("Score"),
    audit: _("Audit"),
    lab: _("Lab"),
  };
  const links = Object.entries(titles).map(([name, title]) =>
    h("a", { href: `#/${name}`, "aria-current": name === section ? "page" : null }, title),
  );
  refill(
    byId("masthead"),
    h(
      "a",
      { href: "#/play", class: "brand" },
      h("img", { src: asset("icon.svg"), alt: "", width: 28, height: 28 }),
      h("span", {}, "Baccarat"),
    ),
    h("nav", { "aria-label": _("Sections") }, links),
    languageMenu(switchLanguage),
  );
  fill(
    byId("footer"),
    h(
      "p",
      {},
      _("Play money only. No pattern and no betting system beats the game."),
      " ",
      h("a", { href: "#/data" }, _("Your data")),
      serverless && [" · ", h("a", { href: "#/licences" }, _("Licences"))],
    ),
    offlineLine(),
  );
  drawStatus();
  document.title = `${titles[section]} · Baccarat`;
}
