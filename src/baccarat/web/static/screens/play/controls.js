// The buttons under the layout. The main one does whatever comes next.

import { button } from "../../components/button.js";
import { announce } from "../../lib/announcer.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { brief, sum } from "../../lib/money.js";
import { askTopUp } from "./bar.js";
import { dealerLine } from "./dealer-line.js";
import { deal, leaveReplay, reveal } from "./dealing.js";
import { rackView } from "./rack.js";
import {
  ALL_CARDS,
  isOutOfMoney,
  isRevealing,
  offersSameBet,
  phaseOf,
  stakesOf,
} from "./sitting.js";
import { toolsView } from "./tools.js";

/** @import { Sitting } from "./sitting.js" */

/** @param {Sitting} sitting */
function stakesToDeal(sitting) {
  return offersSameBet(sitting) ? sitting.lastStakes : stakesOf(sitting);
}

/** @param {Sitting} sitting */
function mainLabel(sitting) {
  if (isOutOfMoney(sitting)) return _("Add play money");
  const cents = sum(stakesToDeal(sitting));
  const staked = brief(cents);
  const dealing = cents ? _("Deal · {staked}", { staked }) : _("Deal");
  return {
    betting: offersSameBet(sitting) ? _("Same bet · {staked}", { staked }) : dealing,
    waiting: _("Waiting…"),
    gone: _("Choose a table"),
    revealing: _("Next card"),
    replayed: _("Back to the table"),
  }[phaseOf(sitting)];
}

/**
 * A press that comes late, or is the second of a double click, never starts a coup.
 * @param {Sitting} sitting
 * @param {MouseEvent} event
 */
function mayStart(sitting, event) {
  return phaseOf(sitting) === "betting" && !sitting.resting && event.detail < 2;
}

/**
 * @param {Sitting} sitting
 * @param {MouseEvent} event
 */
async function advance(sitting, event) {
  if (isRevealing(sitting)) return reveal(sitting, 1);
  if (sitting.gone) return location.assign("#/tables");
  if (sitting.replay && !sitting.resting && event.detail < 2) {
    leaveReplay(sitting);
    return announce(dealerLine(sitting));
  }
  if (!mayStart(sitting, event)) return;
  if (isOutOfMoney(sitting)) return askTopUp(sitting);
  if (!sum(stakesToDeal(sitting)))
    throw new Mistake(_("Press Player, Banker or Tie to bet, or just watch a coup."));
  await deal(sitting, stakesToDeal(sitting));
}

/** @param {Sitting} sitting */
export function controlsView(sitting) {
  let pressedIn = phaseOf(sitting);
  const press = (/** @type {MouseEvent} */ event) => {
    // A double click on Deal is not also a click on Next card.
    const late = event.detail === 2 && pressedIn !== phaseOf(sitting);
    pressedIn = phaseOf(sitting);
    return late || advance(sitting, event);
  };
  const main = button("", press, { class: "button primary deal", "aria-keyshortcuts": "D" });
  const showAll = button(_("Show all cards"), () => reveal(sitting, ALL_CARDS), {
    class: "button show-all",
    "aria-keyshortcuts": "A",
  });
  const mayWatch = () => phaseOf(sitting) === "betting" && !sum(stakesOf(sitting));
  const watch = button(
    _("Watch"),
    (event) => mayWatch() && mayStart(sitting, event) && deal(sitting, {}),
    {
      class: "button watch",
      title: _("Watch a coup"),
      "aria-keyshortcuts": "W",
    },
  );
  const [rack, tools] = [rackView(sitting), toolsView(sitting)];
  const element = h(
    "div",
    { class: "controls" },
    rack.element,
    tools.element,
    showAll,
    watch,
    main,
  );
  function show() {
    const revealing = isRevealing(sitting);
    const leaving = revealing ? tools.element : showAll;
    if (leaving.contains(document.activeElement)) main.focus({ preventScroll: true });
    rack.show();
    tools.show();
    [tools.element.hidden, showAll.hidden] = [revealing, !revealing];
    watch.ariaDisabled = String(!mayWatch());
    main.ariaDisabled = String(phaseOf(sitting) === "waiting" || (sitting.resting && !revealing));
    fill(main, mainLabel(sitting));
  }
  return { element, main, show };
}
