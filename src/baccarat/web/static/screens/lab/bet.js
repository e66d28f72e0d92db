// The Lab's "Your bet" tool. It shows the bet as menus and as a file, with its exact odds.

import { button } from "../../components/button.js";
import { field, numberBoxFor } from "../../components/fields.js";
import { figures } from "../../components/figures.js";
import { panel } from "../../components/panel.js";
import { fill, h } from "../../lib/dom.js";
import { _, percent } from "../../lib/i18n.js";
import { whenNew } from "../../lib/state.js";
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
import { flushMenus, refresh } from "./lab-state.js";
import { menusForm } from "./menus.js";
import { figureList, results, toolLayout } from "./results.js";

/** @import { LabState, Tool } from "./lab-state.js" */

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
    ...bet.terms.map((sentence) => h("p", {}, sentence)),
    figureList(bet.figures),
    ...bet.details.map(({ title, headings, rows }) =>
      h("details", { class: "bet-details" }, h("summary", {}, title), figures(headings, rows)),
    ),
    bet.table_note && h("p", { class: "table-note" }, bet.table_note),
  ];
}

/**
 * @param {Api.ReadBet} bet
 * @param {LabState} lab
 */
function headline(bet, { work }) {
  const lacksMeter = bet.has_meter && !work.meter.trim();
  return [
    [lacksMeter ? _("Edge without the meter") : _("House edge"), percent(bet.house_edge)],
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

/**
 * @param {LabState} lab
 * @param {Api.NamedBet[]} catalogue
 */
function catalogueMenu(lab, catalogue) {
  const start = async (/** @type {number} */ index) => {
    await flushMenus(lab);
    await replaceFile(lab, await catalogueFile(catalogue[index].name));
  };
  const titles = catalogue.map(({ title }) => title);
  return actionMenu(_("Start from a catalogue bet…"), titles, start, "start");
}

/** @type {Tool["view"]} */
function view(lab, rules) {
  const [menus, answer] = [
    menusForm(lab, rules),
    results(lab, betFigures, (bet) => headline(bet, lab)),
  ];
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
  const fileOnly = h(
    "p",
    { class: "table-note" },
    _(
      "The menus cannot show a fee, multipliers, insurance, a streak or a meter. Edit this bet in its file.",
    ),
  );
  const meter = field(
    _("Meter, in stakes"),
    numberBoxFor(lab.work, "meter", {}, () => refresh(lab)),
  );
  const play = slowButton(_("Play it at a table"), () => playBet(lab), "primary");
  const notPlayable = h("p", { class: "small" });
  const actions = h(
    "div",
    { class: "row" },
    play,
    slowButton(_("Download par sheet"), () => saveParSheet(lab)),
    slowButton(_("Download file"), () => saveFile(lab)),
  );
  const starter = h("div", { class: "starter" });
  const drawStarter = whenNew((/** @type {LabState["table"]} */ table) =>
    fill(starter, catalogueMenu(lab, table?.catalogue ?? [])),
  );
  const element = toolLayout(
    "",
    answer.strip,
    panel(_("Menus"), "lab-menus", starter, waiting, fileOnly, menus.element),
    h(
      "div",
      { class: "lab-column" },
      panel(_("Words and odds"), "bet-odds", meter, answer.content, notPlayable, actions),
      panel(_("Bet file"), "", file, back),
    ),
  );
  const show = () => {
    if (file.value !== lab.work.toml) file.value = lab.work.toml;
    waiting.hidden = lab.pendingEdit !== "file" || !lab.errorMessage || Boolean(lab.noAnswerCode);
    back.hidden = waiting.hidden || !lab.draft;
    drawStarter(lab.table);
    /** @type {Api.ReadBet | null} */
    const bet = lab.answer;
    fileOnly.hidden = !bet || Boolean(lab.draft) || !waiting.hidden;
    element.classList.toggle("file-only", Boolean(bet) && !lab.draft);
    menus.element.hidden = !lab.draft;
    // The box also stays while it holds a mistake, which only the box can correct.
    meter.hidden = !bet?.has_meter && !(lab.errorMessage && lab.work.meter);
    fill(notPlayable, bet?.why_not_playable);
    play.hidden = Boolean(bet?.why_not_playable);
    notPlayable.hidden = !play.hidden;
    menus.show();
    answer.show();
  };
  return { element, show };
}

/** @type {Tool} */
export const betTool = { fetchAnswer: fetchBetOdds, view };
