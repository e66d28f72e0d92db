// The buttons under the layout. The main one does whatever comes next.

import { button } from "../../components/button.js";
import { notify } from "../../components/notice.js";
import { announce } from "../../lib/announcer.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { brief, sum } from "../../lib/money.js";
import { dealerLine } from "./dealer-line.js";
import { ALL_CARDS, deal, reveal, shuffle } from "./dealing.js";
import { paceMenu } from "./pace.js";
import { rackView } from "./rack.js";
import { isRevealing, phaseOf, stakesOf } from "./sitting.js";
import { act, reload } from "./sync.js";
import { toolsView } from "./tools.js";

/** @import { Sitting } from "./sitting.js" */

/** @param {Sitting} sitting */
function mainLabel(sitting) {
  const staked = sum(stakesOf(sitting));
  return {
    sealed: _("Shuffle"),
    betting: staked ? _("Deal · {staked}", { staked: brief(staked) }) : _("Watch a coup"),
    revealing: _("Next card"),
    replayed: _("Back to the table"),
    ended: _("Next shoe"),
  }[phaseOf(sitting)];
}

/**
 * @param {Sitting} sitting
 * @param {HTMLFormElement} seal Says so if the seed is missing.
 */
export function controlsView(sitting, seal) {
  /** @param {MouseEvent} [event] */
  async function advance(event) {
    // The second click of a double click may turn a card, but never starts anything.
    if ((event?.detail ?? 0) > 1 && !isRevealing(sitting)) return;
    notify();
    const phase = phaseOf(sitting);
    if (phase === "revealing") return reveal(sitting, 1);
    if (phase === "betting") return deal(sitting);
    if (phase !== "sealed") await act(sitting, () => reload(sitting));
    else if (seal.reportValidity()) {
      main.focus();
      await shuffle(sitting);
    }
    announce(dealerLine(sitting));
  }
  const revealAll = () => {
    main.focus();
    return reveal(sitting, ALL_CARDS);
  };
  const main = button("", advance, { class: "button primary deal", "aria-keyshortcuts": "D" });
  const showAll = button(_("Show all cards"), revealAll, {
    class: "button show-all",
    "aria-keyshortcuts": "A",
  });
  const [rack, tools] = [rackView(sitting), toolsView(sitting)];
  return {
    element: h(
      "div",
      { class: "controls" },
      rack.element,
      tools.element,
      showAll,
      paceMenu(sitting),
      main,
    ),
    main,
    advance,
    show() {
      rack.show();
      tools.show();
      showAll.hidden = !isRevealing(sitting);
      fill(main, mainLabel(sitting));
    },
  };
}
