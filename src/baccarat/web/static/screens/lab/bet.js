// The Lab's "Your bet" tool. It shows the bet as menus and as a file, with its exact odds.

import { button } from "../../components/button.js";
import { figures } from "../../components/figures.js";
import { panel } from "../../components/panel.js";
import { h } from "../../lib/dom.js";
import { _, percent } from "../../lib/i18n.js";
import {
  catalogueFile,
  fetchBetOdds,
  menusChanged,
  playBet,
  replaceFile,
  saveFile,
  saveParSheet,
  setFile,
} from "./bet-actions.js";
import { actionMenu } from "./conditions.js";
import { flushMenus } from "./lab-state.js";
import { menusForm } from "./menus.js";
import { figureList, results, toolLayout } from "./results.js";

/** @import { Tool } from "./lab-state.js" */

/** @param {Api.ReadBet} bet */
function betFigures(bet) {
  const never = _("It never applies: it cannot happen, or an earlier line decides first.");
  const rows = bet.lines.map((line, i) => [
    [
      line.description,
      !line.applies && i < bet.lines.length - 1 && h("span", { class: "small never" }, never),
    ],
    line.pays,
    line.chance,
    line.fair_pay,
  ]);
  return [
    h("p", { class: "bet-title" }, bet.title),
    figures([_("When"), _("Pays"), _("Probability"), _("Fair pay")], rows),
    h("p", { class: "small" }, bet.note),
    figureList(bet.figures),
    bet.table_note && h("p", { class: "table-note" }, bet.table_note),
  ];
}

/** @param {Api.ReadBet} bet */
function headline(bet) {
  return [
    [_("House edge"), percent(bet.house_edge)],
    [_("Chance to win"), percent(bet.hit_rate)],
  ];
}

/**
 * Build a button that ignores presses while its action runs, because the action is slow or must not
 * happen twice.
 * @param {string} label
 * @param {() => Promise<unknown>} action
 */
function slowButton(label, action, kind = "") {
  const press = async () => {
    if (element.ariaDisabled === "true") return;
    element.ariaDisabled = "true";
    await action().finally(() => (element.ariaDisabled = null));
  };
  const element = button(label, press, { class: `button ${kind}` });
  return element;
}

/** @type {Tool["view"]} */
function view(lab, rules) {
  const { catalogue } = rules;
  const [menus, answer] = [menusForm(lab, rules), results(lab, betFigures, headline)];
  const start = async (/** @type {number} */ index) => {
    await flushMenus(lab);
    await replaceFile(lab, await catalogueFile(catalogue[index].name));
  };
  const titles = catalogue.map(({ title }) => title);
  /** @type {HTMLTextAreaElement} */
  const file = h("textarea", {
    ...{ class: "hash", rows: 11, spellcheck: "false", autocapitalize: "off" },
    "aria-label": _("The bet as TOML"),
    oninput: () => setFile(lab, file.value),
  });
  const back = button(
    _("Put the file back as the menus have it"),
    () => (lab.draftText ? replaceFile(lab, lab.draftText) : menusChanged(lab)),
    { class: "button slim" },
  );
  const waiting = h("p", { class: "small" }, _("The menus wait until the file is a valid bet."));
  const actions = h(
    "div",
    { class: "row" },
    slowButton(_("Play it at a table"), () => playBet(lab), "primary"),
    slowButton(_("Download par sheet"), () => saveParSheet(lab)),
    slowButton(_("Download file"), () => saveFile(lab)),
  );
  const starter = actionMenu(_("Start from a catalogue bet…"), titles, start, "start");
  const element = toolLayout(
    "",
    answer.strip,
    panel(_("Menus"), "lab-menus", starter, waiting, menus.element),
    h(
      "div",
      { class: "lab-column" },
      panel(_("Words and odds"), "bet-odds", answer.content, actions),
      panel(_("Bet file"), "", file, back),
    ),
  );
  const show = () => {
    if (file.value !== lab.work.toml) file.value = lab.work.toml;
    waiting.hidden = lab.pendingEdit !== "file" || !lab.errorMessage || Boolean(lab.noAnswerCode);
    back.hidden = waiting.hidden || !lab.draft;
    menus.show();
    answer.show();
  };
  return { element, show };
}

/** @type {Tool} */
export const betTool = { fetchAnswer: fetchBetOdds, view };
