// The page's entry point. It shows the screen that the address names, switches the language, and
// passes dropped files to the Audit screen.

import { button } from "./components/button.js";
import { drawMasthead } from "./components/masthead.js";
import { notify } from "./components/notice.js";
import { drawStatus } from "./components/status.js";
import { fetchRules, RequestError, throwOffline } from "./lib/api.js";
import { byId, fill, h } from "./lib/dom.js";
import { acceptDrops } from "./lib/drops.js";
import { engine, startEngine } from "./lib/engine.js";
import { _, languages, useLanguage } from "./lib/i18n.js";
import { findTable, sitAt } from "./lib/my-tables.js";
import { serverless } from "./lib/site.js";
import { waitFor } from "./lib/slow-requests.js";
import { recall, remember } from "./lib/storage.js";
import { reportErrorsTo, reportingErrors, UserError } from "./lib/user-errors.js";
import { takeFiles } from "./screens/audit/audit-state.js";
import { auditScreen } from "./screens/audit/audit.js";
import { dataScreen } from "./screens/data/data.js";
import { labScreen } from "./screens/lab/lab.js";
import { learnScreen } from "./screens/learn/learn.js";
import { licencesScreen } from "./screens/licences/licences.js";
import { lobbyScreen } from "./screens/lobby/lobby.js";
import { playScreen } from "./screens/play/play.js";
import { recoveryScreen } from "./screens/recovery/recovery.js";
import { scoreScreen } from "./screens/score/score.js";
import { shoeListScreen } from "./screens/score/shoe-list.js";
import { examScreen } from "./screens/train/exam.js";
import { learnersScreen } from "./screens/train/learners.js";
import { trainScreen } from "./screens/train/train.js";

/** @import { Section } from "./components/masthead.js" */

/** @typedef {{ screen: ScreenDefinition<any, HTMLElement>, section: Section }} Route */

/**
 * Maps the first part of the address, such as `lab` in `#/lab/shoe`, to its screen.
 * @type {Record<string, Route>}
 */
const ROUTES = {
  play: { screen: playScreen, section: "play" },
  tables: { screen: lobbyScreen, section: "play" },
  data: { screen: dataScreen, section: "play" },
  ...(serverless && { licences: { screen: licencesScreen, section: "play" } }),
  learn: { screen: learnScreen, section: "learn" },
  hand: { screen: learnScreen, section: "learn" },
  exam: { screen: examScreen, section: "train" },
  class: { screen: learnersScreen, section: "train" },
  train: { screen: trainScreen, section: "train" },
  score: { screen: scoreScreen, section: "score" },
  shoes: { screen: shoeListScreen, section: "score" },
  audit: { screen: auditScreen, section: "audit" },
  lab: { screen: labScreen, section: "lab" },
  ...(serverless && { files: { screen: recoveryScreen, section: "play" } }),
};

/**
 * The server's rules and tables, cached until the language changes.
 * @type {Api.Rules | null}
 */
let rules = null;
let screenController = new AbortController();
/**
 * The screen that is shown. Its state is kept so that it can be drawn in another language.
 * @type {{ route: Route, state: object } | null}
 */
let current = null;

/**
 * Change the language, and draw the current screen again without losing its state.
 * @param {string} code
 */
async function switchLanguage(code) {
  const fetched = await waitFor((signal) => useLanguage(code, signal).catch(throwOffline));
  if (fetched === null) return;
  remember("language", code);
  rules = null;
  const [shown, top] = [current, scrollY];
  if (!shown) return route();
  await draw(shown.route, async (visit) => {
    await shown.route.screen.translate(shown.state, visit);
    return shown.state;
  });
  scrollTo({ top });
}

/**
 * Return the parts of the address after `#/`. A part with a malformed escape leaves all undecoded.
 */
function currentPath() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return location.hash.split("/").slice(1);
  }
}

/**
 * Handle a link to a table: remember its token, and remove the token from the address bar.
 * @param {string} token
 */
async function join(token) {
  const known = /^[\w-]+$/.test(token) && (await findTable(token));
  history.replaceState(null, "", known ? "#/play" : "#/tables");
  if (known) sitAt(token);
  else
    notify(
      _(
        "This link leads to no table here. The table may have been deleted, or a part of the link may be missing. Choose a table, or open a new one.",
      ),
    );
}

/** @param {UserError} error */
function errorScreen(error) {
  const aboutFiles = error instanceof RequestError && ["damaged", "storage"].includes(error.code);
  return h(
    "div",
    { class: "page" },
    h("h1", {}, _("This screen cannot be shown")),
    h("p", {}, error.message),
    serverless &&
      aboutFiles &&
      h("a", { href: "#/files", class: "button primary" }, _("Go to the stored files")),
    button(_("Try again"), route),
  );
}

/**
 * Replace the current screen. If another screen is asked for meanwhile, this one is not shown.
 * @param {Route} route
 * @param {(visit: Visit) => Promise<object>} stateFor Fetches or reuses the screen's state.
 */
async function draw(route, stateFor) {
  screenController.abort();
  const { signal } = (screenController = new AbortController());
  const main = byId("screen");
  main.ariaBusy = "true";
  if (engine.starting) {
    drawMasthead(route.section, switchLanguage);
    fill(main);
  }
  let [element, state] = /** @type {[HTMLElement?, object?]} */ ([]);
  try {
    rules ??= await fetchRules();
    const visit = { rules, path: currentPath(), signal };
    state = await stateFor(visit);
    if (!signal.aborted) element = route.screen.view(state, visit);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    element = errorScreen(error);
  }
  if (signal.aborted) return;
  current = state ? { route, state } : null;
  drawMasthead(route.section, switchLanguage);
  fill(main, element).ariaBusy = "false";
  main
    .querySelector(".tabs [aria-current]")
    ?.scrollIntoView({ block: "nearest", inline: "center" });
}

/** Open the screen that the address names. */
async function route() {
  current = null;
  startEngine();
  notify();
  fill(byId("announcer"));
  document.querySelector("dialog")?.close();
  if (currentPath()[0] === "join") await join(currentPath()[1] ?? "");
  const [name] = currentPath();
  const wanted = ROUTES[Object.hasOwn(ROUTES, name) ? name : "play"];
  await draw(wanted, wanted.screen.open);
  byId("screen").focus({ preventScroll: true });
  scrollTo({ top: 0 });
}

addEventListener("hashchange", reportingErrors(route));
// A notice is about the user's last action, so their next action removes it.
for (const action of ["click", "input"])
  addEventListener(action, () => notify(), { capture: true });
acceptDrops(window, (...files) => {
  location.hash = "#/audit";
  return takeFiles(...files);
});

reportErrorsTo(notify);
startEngine();
const languageInAddress = new URLSearchParams(location.search).get("lang");
history.replaceState(null, "", location.pathname + location.hash);
await useLanguage(recall("language", null));
if (languages.some(({ code }) => code === languageInAddress)) {
  remember("language", languageInAddress);
  await useLanguage(languageInAddress);
}
// Draw the status line first, because it has to report a slow request of the first screen.
drawStatus();
await reportingErrors(route)();
