// The frame around the screens: navigation, language and dropped files.

import { button } from "./components/button.js";
import { notify } from "./components/notice.js";
import { api, offline } from "./lib/api.js";
import { byId, fill, h, refill } from "./lib/dom.js";
import { _, language, useLanguage } from "./lib/i18n.js";
import { Mistake, reporting, reportMistakesTo } from "./lib/mistakes.js";
import { findTable, sitAt } from "./lib/my-tables.js";
import { recall, remember } from "./lib/storage.js";
import { auditScreen, takeFile } from "./screens/audit/audit.js";
import { learnScreen } from "./screens/learn/learn.js";
import { lobbyScreen } from "./screens/lobby/lobby.js";
import { playScreen } from "./screens/play/play.js";
import { trainScreen } from "./screens/train/train.js";

/** By the address's first part: the screen, and the section that it belongs to. */
const SCREENS = new Map(
  Object.entries({
    play: { build: playScreen, section: "play" },
    tables: { build: lobbyScreen, section: "play" },
    learn: { build: learnScreen, section: "learn" },
    hand: { build: learnScreen, section: "learn" },
    train: { build: trainScreen, section: "train" },
    audit: { build: auditScreen, section: "audit" },
  }),
);

/** @type {Api.Rules | null} */
let rules = null;
let leaving = new AbortController();

/** @param {string} section */
function drawFrame(section) {
  const titles = { play: _("Play"), learn: _("Learn"), train: _("Train"), audit: _("Audit") };
  const links = Object.entries(titles).map(([name, title]) =>
    h("a", { href: `#/${name}`, "aria-current": name === section ? "page" : null }, title),
  );
  const [other, name] = language === "fi" ? ["en", "English"] : ["fi", "Suomi"];
  const switchLanguage = async () => {
    await useLanguage(other).catch(offline);
    remember("language", other);
    rules = null;
    await route(false);
  };
  refill(
    byId("masthead"),
    h(
      "a",
      { href: "#/play", class: "brand" },
      h("img", { src: "/static/icon.svg", alt: "", width: 28, height: 28 }),
      h("span", {}, "Baccarat"),
    ),
    h("nav", { "aria-label": _("Sections") }, links),
    button(name, switchLanguage, { class: "button slim", lang: other, "data-key": "language" }),
  );
  fill(
    byId("footer"),
    h("p", {}, _("Play money only. No pattern and no betting system beats the game.")),
  );
  document.title = `${titles[/** @type {keyof typeof titles} */ (section)]} · Baccarat`;
}

function currentPath() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return location.hash.split("/").slice(1);
  }
}

/** A table's link: remember its token, and take it out of the address bar. @param {string} token */
async function join(token) {
  const known = /^[\w-]+$/.test(token) && (await findTable(token));
  history.replaceState(null, "", known ? "#/play" : "#/tables");
  if (known) sitAt(token);
  else notify(_("No table has this token."));
}

/** @param {boolean} moveFocus */
async function route(moveFocus) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const main = byId("screen");
  main.ariaBusy = "true";
  notify();
  fill(byId("announcer"));
  document.querySelector("dialog")?.close();
  if (currentPath()[0] === "join") await join(currentPath()[1] ?? "");
  const path = currentPath();
  const { build, section } = SCREENS.get(path[0]) ?? { build: playScreen, section: "play" };
  let screen;
  try {
    rules ??= /** @type {Api.Rules} */ (await api("GET", "/rules"));
    screen = await build({ rules, path, signal });
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    screen = h(
      "div",
      { class: "page" },
      h("h1", {}, _("This screen cannot be shown")),
      h("p", {}, error.message),
      button(_("Try again"), () => route(true)),
    );
  }
  if (signal.aborted) return;
  drawFrame(section);
  fill(main, screen).ariaBusy = "false";
  main
    .querySelector(".tabs [aria-current]")
    ?.scrollIntoView({ block: "nearest", inline: "center" });
  if (!moveFocus) return;
  main.focus({ preventScroll: true });
  scrollTo({ top: 0 });
}

addEventListener(
  "hashchange",
  reporting(() => route(true)),
);
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  takeFile(file);
  if (location.hash === "#/audit") route(true);
  else location.hash = "#/audit";
});

reportMistakesTo(notify);
const asked = new URLSearchParams(location.search).get("lang");
if (asked === "en" || asked === "fi") remember("language", asked);
history.replaceState(null, "", `/${location.hash}`);
await useLanguage(recall("language", null));
await reporting(route)(true);
