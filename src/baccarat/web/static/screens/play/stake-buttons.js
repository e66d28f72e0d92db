// The Undo, Clear and Rebet buttons, which change all of the stakes at once.

import { button } from "../../components/button.js";
import { announce } from "../../lib/announcer.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { money, sum } from "../../lib/money.js";
import { feeAnnouncement, setStakes, undo } from "./betting.js";
import { phaseOf, stakesOf } from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/** @param {TableState} state */
function announceStakes(state) {
  const stakes = stakesOf(state);
  const words = state.table.rules.bets
    .filter((bet) => Object.hasOwn(stakes, bet.name))
    .map((bet) => _("{stake} on {bet}.", { stake: money(stakes[bet.name]), bet: bet.title }));
  announce(words.join(" ") || _("No bets."), feeAnnouncement(state));
}

/**
 * @param {TableState} state
 * @param {{ label: string, key: string, possible: () => boolean, change: () => void }} one
 */
function stakeButton(state, { label, key, possible, change }) {
  const ready = () => phaseOf(state) === "betting" && possible();
  const press = (/** @type {MouseEvent} */ event) => {
    // Ignore a click just after a coup, because "Show all cards" was in this place until then.
    const isStaleClick = state.justEnded && event.detail > 0;
    if (isStaleClick || !ready()) return;
    change();
    announceStakes(state);
  };
  const element = button(label, press, { "aria-keyshortcuts": key });
  return { element, show: () => (element.ariaDisabled = String(!ready())) };
}

/** @param {TableState} state */
export function stakeButtonsView(state) {
  const buttons = [
    {
      label: _("Undo"),
      key: "U",
      possible: () => state.stakeSteps.length > 1,
      change: () => undo(state),
    },
    {
      label: _("Clear"),
      key: "C",
      possible: () => sum(stakesOf(state)) > 0n,
      change: () => setStakes(state, {}),
    },
    {
      label: _("Rebet"),
      key: "R",
      possible: () => sum(state.lastStakes) > 0n,
      change: () => setStakes(state, state.lastStakes),
    },
  ].map((one) => stakeButton(state, one));
  const element = h(
    "div",
    { class: "tools" },
    buttons.map((one) => one.element),
  );
  return { element, show: () => buttons.forEach((one) => one.show()) };
}
