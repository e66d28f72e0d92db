// Undo, Clear and Rebet.

import { button } from "../../components/button.js";
import { announce } from "../../lib/announcer.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { money, sum } from "../../lib/money.js";
import { lay, undo } from "./betting.js";
import { phaseOf, stakesOf } from "./sitting.js";

/** @import { Sitting } from "./sitting.js" */

/** @param {Sitting} sitting */
function announceStakes(sitting) {
  const stakes = stakesOf(sitting);
  const words = sitting.table.rules.bets
    .filter((bet) => Object.hasOwn(stakes, bet.name))
    .map((bet) => _("{stake} on {bet}.", { stake: money(stakes[bet.name]), bet: bet.title }));
  announce(words.join(" ") || _("No bets."));
}

/**
 * @param {Sitting} sitting
 * @param {{ label: string, key: string, possible: () => boolean, change: () => void }} tool
 */
function toolView(sitting, { label, key, possible, change }) {
  const ready = () => phaseOf(sitting) === "betting" && possible();
  const press = (/** @type {MouseEvent} */ event) => {
    // "Show all cards" was in this place until the last card came.
    const late = sitting.resting && event.detail > 0;
    if (late || !ready()) return;
    change();
    announceStakes(sitting);
  };
  const element = button(label, press, { "aria-keyshortcuts": key });
  return { element, show: () => (element.ariaDisabled = String(!ready())) };
}

/** @param {Sitting} sitting */
export function toolsView(sitting) {
  const tools = [
    {
      label: _("Undo"),
      key: "U",
      possible: () => sitting.stakeSteps.length > 1,
      change: () => undo(sitting),
    },
    {
      label: _("Clear"),
      key: "C",
      possible: () => sum(stakesOf(sitting)) > 0n,
      change: () => lay(sitting, {}),
    },
    {
      label: _("Rebet"),
      key: "R",
      possible: () => sum(sitting.lastStakes) > 0n,
      change: () => lay(sitting, sitting.lastStakes),
    },
  ].map((tool) => toolView(sitting, tool));
  const element = h(
    "div",
    { class: "tools" },
    tools.map((tool) => tool.element),
  );
  return { element, show: () => tools.forEach((tool) => tool.show()) };
}
