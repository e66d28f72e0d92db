// Draws the status line under the masthead. It reports that the engine is starting, that an answer
// is overdue, or that something is wrong with storage.

import { byId, fill, h } from "../lib/dom.js";
import { engine } from "../lib/engine.js";
import { _ } from "../lib/i18n.js";
import { reopenScreen } from "../lib/navigation.js";
import { pageShare } from "../lib/site.js";
import { slowRequests, stopWaiting } from "../lib/slow-requests.js";
import { watch, whenNew } from "../lib/state.js";
import { storageStatus } from "../lib/storage.js";
import { button } from "./button.js";

function currentLine() {
  if (engine.starting) return engine.blocked ? "blocked" : "starting";
  if (slowRequests.overdue.size) return "overdue";
  if (engine.failed) return "failed";
  if (Object.values(engine.unusable).includes("damaged")) return "damaged";
  return engine.canStore && !storageStatus.refused ? "ok" : "refused";
}

export function drawStatus() {
  const bar = h("progress", { "aria-label": _("Starting the engine…") });
  const link = (/** @type {string} */ place, /** @type {string} */ words) =>
    h("a", { href: `#/${place}` }, words);
  const lines = {
    starting: [bar, _("Starting the engine…"), link("learn", _("Read the rules meanwhile"))],
    blocked: [
      _("Waiting for this browser's storage. If the site is open in another tab, close that tab."),
    ],
    failed: [
      _("The engine has not started."),
      button(_("Try again"), reopenScreen, { class: "button slim" }),
    ],
    damaged: [_("A stored file is damaged."), link("files", _("Go to the stored files"))],
    refused: [
      _("This browser refuses storage, so your play is lost when the page closes."),
      link("data", _("Export it")),
    ],
    overdue: [
      h("span", { class: "overdue" }, _("Still waiting for an answer…")),
      button(_("Stop waiting"), stopWaiting, { class: "button slim" }),
    ],
    ok: [],
  };
  const showLine = whenNew((/** @type {keyof typeof lines} */ state) =>
    fill(byId("status"), lines[state]),
  );
  function draw() {
    // After the download, the bar becomes indeterminate, because Python's start reports no
    // progress.
    if (engine.progress < 1) bar.value = pageShare + (1 - pageShare) * engine.progress;
    else bar.removeAttribute("value");
    showLine(currentLine());
  }
  for (const state of [engine, storageStatus, slowRequests]) watch(state, draw);
}
