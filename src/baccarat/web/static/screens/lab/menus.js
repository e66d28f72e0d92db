// A bet as menus: its names, and a box for each payline.

import { button } from "../../components/button.js";
import { field, numberBoxFor, textBoxFor } from "../../components/fields.js";
import { h, refill } from "../../lib/dom.js";
import { _, language } from "../../lib/i18n.js";
import { whenNew } from "../../lib/state.js";
import { menuFaults } from "./bench.js";
import { clauseRows, remover } from "./clauses.js";
import { menusChanged } from "./designing.js";
import { faultLine, showFaults } from "./faults.js";

/** @import { Bench } from "./bench.js" */
/** @import { Clauses, Edit } from "./clauses.js" */

const LONGEST_NAME = 100;

/** @param {string} title */
function nameFor(title) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.join("-").slice(0, LONGEST_NAME) || "my-bet";
}

/**
 * @param {Bench} bench
 * @param {Api.Draft} draft
 * @param {Api.Rules} rules
 */
function names(bench, draft, { catalogue }) {
  const typed = { title: draft.title[language] ?? draft.title.en ?? "" };
  const short = { maxlength: LONGEST_NAME };
  const name = textBoxFor(draft, "name", short, () => menusChanged(bench));
  const retitle = () => {
    // A name follows the title, unless it is one that the user chose.
    const given = [nameFor(draft.title.en ?? ""), ...catalogue.map((bet) => `my-${bet.name}`)];
    if (given.includes(draft.name)) name.value = draft.name = nameFor(typed.title);
    // The other languages' titles were those of another bet.
    draft.title = typed.title.trim() ? { en: typed.title } : {};
    return menusChanged(bench);
  };
  return h(
    "div",
    { class: "row grow" },
    field(_("Title"), textBoxFor(typed, "title", short, retitle)),
    field(_("Name in files"), name),
  );
}

/**
 * @param {Bench} bench
 * @param {Api.DraftLine} line
 * @param {string} place
 */
function payFields(bench, line, place) {
  const onchange = () => {
    line.commission = tick.checked;
    return menusChanged(bench);
  };
  /** @type {HTMLInputElement} */
  const tick = h("input", { type: "checkbox", checked: line.commission, onchange });
  // A ratio needs more keys than a phone's number pad has.
  const box = { inputmode: "text", maxlength: 30, "data-key": `${place}.pays` };
  const pays = numberBoxFor(line, "pays", box, () => menusChanged(bench));
  return h(
    "div",
    { class: "pay-fields" },
    h("label", {}, h("b", {}, _("Pays, to 1")), pays),
    h("label", { class: "small" }, tick, _("The rest of 1 is a commission")),
    faultLine(`${place}.pays`),
  );
}

/**
 * @param {Bench} bench
 * @param {Api.DraftLine[]} lines
 * @param {number} index
 * @param {Edit} edit
 */
function lineBox(bench, lines, index, edit) {
  const [line, place, { when, has, most }] = [lines[index], `lines.${index}`, bench.menus];
  const title = _("Payline {number}", { number: index + 1 });
  const cardsBox = (/** @type {Clauses} */ entry, /** @type {number} */ i) => {
    const options = {
      place: `${place}.has.${i}`,
      adding: _("Narrow it down…"),
      needed: has[0].key,
    };
    const { rows, adder } = clauseRows(entry, has, options, edit);
    const name = _("Certain cards");
    const remove = remover(name, () => edit(() => line.has.splice(i, 1), `${place}.when`));
    const head = h("div", { class: "box-head" }, h("b", {}, name), remove);
    return h("div", { class: "cards-box", role: "group", "aria-label": name }, head, rows, adder);
  };
  const addCards = () => line.has.push({ [has[0].key]: [has[0].choices[0].value] });
  const raise = () => lines.splice(index - 1, 2, line, lines[index - 1]);
  const up = _("Move up: {name}", { name: title });
  const { rows, adder } = clauseRows(
    line.when,
    when,
    { place: `${place}.when`, adding: _("Add a condition…") },
    edit,
  );
  return h(
    "div",
    { class: "line-box", role: "group", "aria-label": title },
    h(
      "div",
      { class: "box-head" },
      h("h3", {}, title),
      index > 0 &&
        button("↑", () => edit(raise, `lines.${index - 1}.when`), {
          class: "button round quiet",
          "aria-label": up,
          title: up,
        }),
      lines.length > 1 && remover(title, () => edit(() => lines.splice(index, 1), "lines.0.when")),
    ),
    rows,
    faultLine(`${place}.when`),
    line.has.map(cardsBox),
    h(
      "div",
      { class: "row" },
      adder,
      line.has.length < most.has &&
        button(_("Ask for certain cards"), () => edit(addCards), {
          class: "button slim",
          "data-key": `${place}.cards`,
        }),
    ),
    payFields(bench, line, place),
  );
}

/**
 * @param {Bench} bench
 * @param {Api.Rules} rules
 */
export function menusForm(bench, rules) {
  const element = h("fieldset", { class: "bet-menus" });
  /** @type {Edit} */
  const edit = (change, key) => {
    change();
    drawDraft(bench.draft);
    /** @type {HTMLElement | null} */ (element.querySelector(`[data-key="${key}"]`))?.focus();
    return menusChanged(bench);
  };
  /** @param {Api.Draft | null} draft */
  function drawDraft(draft) {
    if (!draft) return;
    const { lines } = draft;
    const [{ key, choices }] = bench.menus.when;
    const line = { when: { [key]: [choices[0].value] }, has: [], pays: "1", commission: false };
    const add = () => edit(() => lines.push(line), `lines.${lines.length}.when`);
    refill(
      element,
      names(bench, draft, rules),
      ["title", "name"].map(faultLine),
      h(
        "p",
        { class: "small" },
        _(
          "The first payline that holds decides the bet. If none holds, it loses, on a tie too. A pay of 0 is a push.",
        ),
      ),
      lines.map((_line, index) => lineBox(bench, lines, index, edit)),
      faultLine("lines"),
      lines.length < bench.menus.most.lines && button(_("Add a payline"), add),
    );
  }
  const draw = whenNew(drawDraft);
  const show = () => {
    draw(bench.draft);
    // Until the menus are written again, a fault's path may lead to another field.
    if (bench.ahead !== "menus") showFaults(element, menuFaults(bench));
    // A change here would write over what is typed in the file.
    element.disabled = bench.ahead === "file";
    element.classList.toggle("waiting", element.disabled && Boolean(bench.complaint));
  };
  return { element, show };
}
