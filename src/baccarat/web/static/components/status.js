// The line under the masthead: the engine's download, a late answer, or that nothing can be kept.

import { byId, fill, h } from "../lib/dom.js";
import { engine } from "../lib/engine.js";
import { _ } from "../lib/i18n.js";
import { watch, whenNew } from "../lib/state.js";
import { keeping } from "../lib/storage.js";
import { stopWaiting, waiting } from "../lib/waiting.js";
import { button } from "./button.js";

export function drawStatus() {
  const bar = h("progress", { "aria-label": _("Starting the engine…") });
  const link = (/** @type {string} */ place, /** @type {string} */ words) =>
    h("a", { href: `#/${place}` }, words);
  const lines = {
    starting: [bar, _("Starting the engine…"), link("learn", _("Read the rules meanwhile"))],
    refused: [
      _("This browser refuses storage, so your play is lost when the page closes."),
      link("data", _("Export it")),
    ],
    overdue: [
      h("span", { class: "overdue" }, _("Still waiting for an answer…")),
      button(_("Stop waiting"), stopWaiting, { class: "button slim" }),
    ],
    well: [],
  };
  const say = whenNew((/** @type {keyof typeof lines} */ state) =>
    fill(byId("status"), lines[state]),
  );
  function draw() {
    // Once all is downloaded, there is no telling how long Python takes to start.
    if (engine.progress < 1) bar.value = engine.progress;
    else bar.removeAttribute("value");
    if (waiting.overdue.size) return say("overdue");
    say(engine.starting ? "starting" : engine.keeps && !keeping.refused ? "well" : "refused");
  }
  for (const state of [engine, keeping, waiting]) watch(state, draw);
}
