// The menus in which a bet is edited: its title and name, and a box for each payline.

import { button } from "../../components/button.js";
import { field, numberBoxFor, textBoxFor } from "../../components/fields.js";
import { h, refill } from "../../lib/dom.js";
import { _, language } from "../../lib/i18n.js";
import { whenNew } from "../../lib/state.js";
import { menusChanged } from "./bet-actions.js";
import { conditionRows, removeButton } from "./conditions.js";
import { faultLine, showFaults } from "./faults.js";
import { menuFaults } from "./lab-state.js";

/** @import { LabState } from "./lab-state.js" */
/** @import { Conditions, Edit } from "./conditions.js" */

const LONGEST_NAME = 100;

/**
 * Derive a bet's name in files from its title, like "my-tie" from "My Tie".
 * @param {string} title
 */
function nameFor(title) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.join("-").slice(0, LONGEST_NAME) || "my-bet";
}

/**
 * @param {LabState} lab
 * @param {Api.Draft} draft
 * @param {Api.Rules} rules
 */
function names(lab, draft, { catalogue }) {
  const typed = { title: draft.title[language] ?? draft.title.en ?? "" };
  const short = { maxlength: LONGEST_NAME };
  const name = textBoxFor(draft, "name", short, () => menusChanged(lab));
  const retitle = () => {
    // The name follows the title, unless the user has chosen a name of their own.
    const given = [nameFor(draft.title.en ?? ""), ...catalogue.map((bet) => `my-${bet.name}`)];
    if (given.includes(draft.name)) name.value = draft.name = nameFor(typed.title);
    // Drop the titles in other languages, because they described the bet before this change.
    draft.title = typed.title.trim() ? { en: typed.title } : {};
    return menusChanged(lab);
  };
  return h(
    "div",
    { class: "row grow" },
    field(_("Title"), textBoxFor(typed, "title", short, retitle)),
    field(_("Name in files"), name),
  );
}

/**
 * @param {LabState} lab
 * @param {Api.DraftLine} line
 * @param {string} path
 */
function payFields(lab, line, path) {
  const onchange = () => {
    line.commission = tick.checked;
    return menusChanged(lab);
  };
  /** @type {HTMLInputElement} */
  const tick = h("input", { type: "checkbox", checked: line.commission, onchange });
  // A ratio needs more keys than a phone's number pad has.
  const box = { inputmode: "text", maxlength: 30, "data-key": `${path}.pays` };
  const pays = numberBoxFor(line, "pays", box, () => menusChanged(lab));
  return h(
    "div",
    { class: "pay-fields" },
    h("label", {}, h("b", {}, _("Pays, to 1")), pays),
    h("label", { class: "small" }, tick, _("The rest of 1 is a commission")),
    faultLine(`${path}.pays`),
  );
}

/**
 * @param {LabState} lab
 * @param {Api.DraftLine[]} lines
 * @param {number} index
 * @param {Edit} edit
 */
function lineBox(lab, lines, index, edit) {
  const [line, path, { when, has, most }] = [lines[index], `lines.${index}`, lab.menus];
  const title = _("Payline {number}", { number: index + 1 });
  const cardsBox = (/** @type {Conditions} */ entry, /** @type {number} */ i) => {
    const options = {
      path: `${path}.has.${i}`,
      adding: _("Narrow it down…"),
      needed: has[0].key,
    };
    const { rows, adder } = conditionRows(entry, has, options, edit);
    const name = _("Certain cards");
    const remove = removeButton(name, () => edit(() => line.has.splice(i, 1), `${path}.when`));
    const head = h("div", { class: "box-head" }, h("b", {}, name), remove);
    return h("div", { class: "cards-box", role: "group", "aria-label": name }, head, rows, adder);
  };
  const addCards = () => line.has.push({ [has[0].key]: [has[0].choices[0].value] });
  const raise = () => lines.splice(index - 1, 2, line, lines[index - 1]);
  const up = _("Move up: {name}", { name: title });
  const { rows, adder } = conditionRows(
    line.when,
    when,
    { path: `${path}.when`, adding: _("Add a condition…") },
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
      lines.length > 1 &&
        removeButton(title, () => edit(() => lines.splice(index, 1), "lines.0.when")),
    ),
    rows,
    faultLine(`${path}.when`),
    line.has.map(cardsBox),
    h(
      "div",
      { class: "row" },
      adder,
      line.has.length < most.has &&
        button(_("Ask for certain cards"), () => edit(addCards), {
          class: "button slim",
          "data-key": `${path}.cards`,
        }),
    ),
    payFields(lab, line, path),
  );
}

/**
 * @param {LabState} lab
 * @param {Api.Rules} rules
 */
export function menusForm(lab, rules) {
  const element = h("fieldset", { class: "bet-menus" });
  /** @type {Edit} */
  const edit = (change, key) => {
    change();
    drawDraft(lab.draft);
    /** @type {HTMLElement | null} */ (element.querySelector(`[data-key="${key}"]`))?.focus();
    return menusChanged(lab);
  };
  /** @param {Api.Draft | null} draft */
  function drawDraft(draft) {
    if (!draft) return;
    const { lines } = draft;
    const [{ key, choices }] = lab.menus.when;
    const line = { when: { [key]: [choices[0].value] }, has: [], pays: "1", commission: false };
    const add = () => edit(() => lines.push(line), `lines.${lines.length}.when`);
    refill(
      element,
      names(lab, draft, rules),
      ["title", "name"].map(faultLine),
      h(
        "p",
        { class: "small" },
        _(
          "The first payline that holds decides the bet. If none holds, it loses, on a tie too. A pay of 0 is a push.",
        ),
      ),
      lines.map((_line, index) => lineBox(lab, lines, index, edit)),
      faultLine("lines"),
      lines.length < lab.menus.most.lines && button(_("Add a payline"), add),
    );
  }
  const draw = whenNew(drawDraft);
  const show = () => {
    draw(lab.draft);
    // Faults are located by path, so after an edit they may point at the wrong field until the
    // draft has been converted again.
    if (lab.pendingEdit !== "menus") showFaults(element, menuFaults(lab));
    // Disable the menus while the file has an unconverted edit, which a change here would
    // overwrite.
    element.disabled = lab.pendingEdit === "file";
    element.classList.toggle("waiting", element.disabled && Boolean(lab.errorMessage));
  };
  return { element, show };
}
