// The Play screen. This file assembles its parts, each of which has an `element` and a `show`
// function that brings the element up to date. Start with table-state.js to understand the state.

import { button } from "../../components/button.js";
import { handsView } from "../../components/hands.js";
import { oddsPanel } from "../../components/odds.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { ignoreLatePresses } from "../../lib/late-presses.js";
import { shortcuts } from "../../lib/shortcuts.js";
import { soundIsOn, turnSound } from "../../lib/sound.js";
import { watch } from "../../lib/state.js";
import { reportingErrors } from "../../lib/user-errors.js";
import { barView } from "./bar.js";
import { chipAnimator } from "./chip-animation.js";
import { controlsView } from "./controls.js";
import { dealerLine } from "./dealer-line.js";
import { replay } from "./dealing.js";
import { explanationPanel } from "./explanation-panel.js";
import { layoutView } from "./layout.js";
import { multipliersView } from "./multipliers.js";
import { dealerTimer, paceMenu } from "./pace.js";
import { pastCoupsPanel } from "./past-coups.js";
import { scoreboard } from "./scoreboard.js";
import { shoePanel } from "./shoe.js";
import { squeezeView } from "./squeeze.js";
import { openTableState, runAndSync, translateTableState } from "./sync.js";
import { currentFrame, handToSqueeze, phaseOf, visibleSnapshot } from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/** @param {TableState} state */
function feltView(state) {
  const [bar, multipliers] = [barView(state), multipliersView(state)];
  const [hands, line] = [handsView(state.table.rules.printed), h("p", { class: "dealer-line" })];
  return {
    element: h("div", { class: "felt top" }, bar.element, multipliers.element, hands.element, line),
    show() {
      bar.show();
      multipliers.show();
      hands.show(currentFrame(state), handToSqueeze(state));
      fill(line, dealerLine(state));
    },
  };
}

/** @param {TableState} state */
function preferences(state) {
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
    h("div", { class: "row" }, paceMenu(state), sound),
    h("p", { class: "small keys" }, keys),
  );
}

/**
 * @param {TableState} state
 * @param {Visit} visit
 */
function view(state, { rules, signal }) {
  const [felt, controls] = [feltView(state), controlsView(state)];
  const [explanation, layout, roads] = [
    explanationPanel(state, rules),
    layoutView(state),
    scoreboard(state),
  ];
  const [odds, shoe] = [oddsPanel(), shoePanel(state)];
  const pastCoups = pastCoupsPanel(state, async (serial) => {
    await replay(state, serial);
    controls.main.focus({ preventScroll: true });
    scrollTo({ top: 0 });
  });
  const squeeze = squeezeView(state, controls.main);
  const spots = h("div", { class: "closable" }, layout.element, squeeze.element);
  const bottom = h("div", { class: "felt bottom" }, spots, controls.element);
  const stage = h("div", { class: "stage" }, felt.element, explanation.element, bottom);
  ignoreLatePresses(stage);
  const element = h(
    "div",
    { class: "play" },
    h("h1", { class: "spoken" }, _("Play")),
    stage,
    preferences(state),
    roads.element,
    h("div", { class: "below" }, odds.element, pastCoups.element, shoe.element),
  );

  const [restartTimer, animateChips] = [dealerTimer(state, signal), chipAnimator(state, element)];
  watch(state, () => {
    element.dataset.phase = phaseOf(state);
    element.ariaBusy = String(state.requests > 0 || state.dealing || state.justEnded);
    stage.classList.toggle("squeezing", handToSqueeze(state) !== null);
    for (const part of [felt, layout, explanation, controls, squeeze, roads, pastCoups, shoe])
      part.show();
    odds.show(visibleSnapshot(state).odds);
    layout.element.inert = handToSqueeze(state) !== null;
    animateChips();
    restartTimer();
  });
  // Another tab may have played at this table while this one was hidden.
  const onReturn = reportingErrors(() => document.hidden || runAndSync(state));
  document.addEventListener("visibilitychange", onReturn, { signal });
  shortcuts(element, signal);
  return element;
}

export const playScreen = { open: openTableState, view, translate: translateTableState };
