// The Play screen: its parts, put together.

import { handsView } from "../../components/hands.js";
import { roadsView } from "../../components/roads.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { reporting } from "../../lib/mistakes.js";
import { shortcuts } from "../../lib/shortcuts.js";
import { watch, whenNew } from "../../lib/state.js";
import { barView } from "./bar.js";
import { controlsView } from "./controls.js";
import { dealerLine } from "./dealer-line.js";
import { replay } from "./dealing.js";
import { layoutView } from "./layout.js";
import { oddsPanel } from "./odds.js";
import { dealerClock } from "./pace.js";
import { pastCoupsPanel } from "./past-coups.js";
import { sealView } from "./seal.js";
import { shoePanel } from "./shoe.js";
import { frameOf, phaseOf } from "./sitting.js";
import { catchUp, takeSeat } from "./sync.js";
import { whyPanel } from "./why.js";

/** @import { Sitting } from "./sitting.js" */

/**
 * @param {Sitting} sitting
 * @param {() => unknown} submitSeed
 */
function feltView(sitting, submitSeed) {
  const [bar, hands, seal] = [barView(sitting), handsView(), sealView(sitting, submitSeed)];
  const line = h("p", { class: "dealer-line" });
  return {
    element: h("div", { class: "felt top" }, bar.element, hands.element, seal.element, line),
    seal: seal.element,
    show() {
      bar.show();
      seal.show();
      hands.element.hidden = phaseOf(sitting) === "sealed";
      hands.show(frameOf(sitting));
      fill(line, dealerLine(sitting));
    },
  };
}

/**
 * @param {Sitting} sitting
 * @param {Visit} visit
 */
function view(sitting, { rules, signal }) {
  const felt = feltView(sitting, () => controls.advance());
  const controls = controlsView(sitting, felt.seal);
  const [why, layout, roads] = [whyPanel(sitting, rules), layoutView(sitting), roadsView()];
  const shoe = shoePanel(sitting);
  const pastCoups = pastCoupsPanel(sitting, async (serial) => {
    await replay(sitting, serial);
    controls.main.focus({ preventScroll: true });
    scrollTo({ top: 0 });
  });
  const keys = _(
    "Keys: 1–5 chips · P, B, T bet · D deal · A all cards · U undo · C clear · R rebet",
  );
  const bottom = h("div", { class: "felt bottom" }, layout.element, controls.element);
  const element = h(
    "div",
    { class: "play" },
    h("h1", { class: "spoken" }, _("Play")),
    h("div", { class: "stage" }, felt.element, why.element, bottom),
    roads.element,
    h("div", { class: "below" }, oddsPanel(sitting), pastCoups.element, shoe.element),
    h("p", { class: "small keys" }, keys),
  );

  const [showRoads, awaitCard] = [whenNew(roads.show), dealerClock(sitting, signal)];
  watch(sitting, () => {
    element.dataset.phase = phaseOf(sitting);
    element.ariaBusy = String(sitting.busy);
    for (const part of [felt, layout, why, controls, pastCoups, shoe]) part.show();
    if (sitting.seen) showRoads(sitting.seen.shoe.roads);
    awaitCard();
  });
  const onReturn = reporting(() => document.hidden || catchUp(sitting));
  document.addEventListener("visibilitychange", onReturn, { signal });
  shortcuts(element, signal);
  return element;
}

export const playScreen = { open: takeSeat, view };
