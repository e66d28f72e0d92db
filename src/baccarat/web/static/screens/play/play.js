// The Play screen: its parts, put together.

import { button } from "../../components/button.js";
import { handsView } from "../../components/hands.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { reporting } from "../../lib/mistakes.js";
import { shortcuts } from "../../lib/shortcuts.js";
import { soundIsOn, turnSound } from "../../lib/sound.js";
import { watch } from "../../lib/state.js";
import { barView } from "./bar.js";
import { controlsView } from "./controls.js";
import { dealerLine } from "./dealer-line.js";
import { replay } from "./dealing.js";
import { ignoreLatePresses } from "./late-presses.js";
import { layoutView } from "./layout.js";
import { motion } from "./motion.js";
import { oddsPanel } from "./odds.js";
import { dealerClock, paceMenu } from "./pace.js";
import { pastCoupsPanel } from "./past-coups.js";
import { scoreboard } from "./scoreboard.js";
import { shoePanel } from "./shoe.js";
import { faceDown, frameOf, phaseOf } from "./sitting.js";
import { squeezeView } from "./squeeze.js";
import { act, takeSeat, translateSitting } from "./sync.js";
import { whyPanel } from "./why.js";

/** @import { Sitting } from "./sitting.js" */

/** @param {Sitting} sitting */
function feltView(sitting) {
  const [bar, hands, line] = [barView(sitting), handsView(), h("p", { class: "dealer-line" })];
  return {
    element: h("div", { class: "felt top" }, bar.element, hands.element, line),
    show() {
      bar.show();
      hands.show(frameOf(sitting), faceDown(sitting));
      fill(line, dealerLine(sitting));
    },
  };
}

/** @param {Sitting} sitting */
function preferences(sitting) {
  const keys = _(
    "Keys: 1–5 chips · P, B, T bet · D deal · W watch · A all cards · U undo · C clear · R rebet",
  );
  const toggle = () => {
    turnSound(!soundIsOn());
    sound.ariaPressed = String(soundIsOn());
  };
  const sound = button(_("Sound"), toggle, { class: "button slim", "aria-pressed": soundIsOn() });
  return h(
    "div",
    { class: "preferences" },
    h("div", { class: "row" }, paceMenu(sitting), sound),
    h("p", { class: "small keys" }, keys),
  );
}

/**
 * @param {Sitting} sitting
 * @param {Visit} visit
 */
function view(sitting, { rules, signal }) {
  const [felt, controls] = [feltView(sitting), controlsView(sitting)];
  const [why, layout, roads] = [whyPanel(sitting, rules), layoutView(sitting), scoreboard(sitting)];
  const [odds, shoe] = [oddsPanel(sitting), shoePanel(sitting)];
  const pastCoups = pastCoupsPanel(sitting, async (serial) => {
    await replay(sitting, serial);
    controls.main.focus({ preventScroll: true });
    scrollTo({ top: 0 });
  });
  const squeeze = squeezeView(sitting, controls.main);
  const spots = h("div", { class: "closable" }, layout.element, squeeze.element);
  const bottom = h("div", { class: "felt bottom" }, spots, controls.element);
  const stage = h("div", { class: "stage" }, felt.element, why.element, bottom);
  ignoreLatePresses(stage);
  const element = h(
    "div",
    { class: "play" },
    h("h1", { class: "spoken" }, _("Play")),
    stage,
    preferences(sitting),
    roads.element,
    h("div", { class: "below" }, odds.element, pastCoups.element, shoe.element),
  );

  const [wind, move] = [dealerClock(sitting, signal), motion(sitting, element)];
  watch(sitting, () => {
    element.dataset.phase = phaseOf(sitting);
    element.ariaBusy = String(sitting.requests > 0 || sitting.dealing || sitting.resting);
    stage.classList.toggle("squeezing", faceDown(sitting) !== null);
    for (const part of [felt, layout, why, controls, squeeze, roads, odds, pastCoups, shoe])
      part.show();
    layout.element.inert = faceDown(sitting) !== null;
    move();
    wind();
  });
  const onReturn = reporting(() => document.hidden || act(sitting));
  document.addEventListener("visibilitychange", onReturn, { signal });
  shortcuts(element, signal);
  return element;
}

export const playScreen = { open: takeSeat, view, translate: translateSitting };
