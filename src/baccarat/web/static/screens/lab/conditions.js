// The controls that add and remove a payline's conditions, and choose their values. The server says
// which conditions there are.
//
// A `path` names a part of the draft, like `lines.0.when`. It identifies that part's control when
// the focus is restored, and its line for faults.

import { button } from "../../components/button.js";
import { select } from "../../components/fields.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { faultLine } from "./faults.js";

/** @typedef {Api.DraftLine["when"]} Conditions */
/**
 * Applies a change to the draft, redraws the menus, and focuses the control whose `data-key` is
 * `key`.
 * @typedef {(change: () => unknown, key?: string) => unknown} Edit
 */

/**
 * A condition with more values than this shows buttons for only the chosen ones, and a menu for the
 * rest.
 */
const MOST_BUTTONS = 20;

/**
 * Build a menu that runs an action when an item is chosen, and then goes back to showing its label.
 * @param {string} label
 * @param {string[]} labels
 * @param {(index: number) => unknown} choose
 * @param {string} key
 */
export function actionMenu(label, labels, choose, key) {
  const onchange = () => {
    const index = menu.selectedIndex - 1;
    menu.selectedIndex = 0;
    return index < 0 || choose(index);
  };
  /** @type {HTMLSelectElement} */
  const menu = select(
    [label, ...labels].map((text, i) => [String(i), text]),
    "0",
    { class: "adder", "aria-label": label, "data-key": key, onchange },
  );
  return menu;
}

/**
 * @param {string} name
 * @param {() => unknown} remove
 */
export function removeButton(name, remove) {
  const label = _("Remove: {name}", { name });
  return button("×", remove, { class: "button round quiet", "aria-label": label, title: label });
}

/**
 * Build the toggle buttons for one condition's values. Several values can be chosen at once, except
 * that a value marked `alone` excludes all others.
 * @param {Conditions} conditions
 * @param {Api.Menu} menu
 * @param {string} path
 * @param {Edit} edit
 */
function choiceButtons(conditions, { key, choices }, path, edit) {
  const chosen = conditions[key];
  // A file can hold a value that no menu offers.
  const others = chosen.filter((value) => !choices.some((choice) => choice.value === value));
  const all = [...choices, ...others.map((value) => ({ value, label: `${value}`, alone: true }))];
  const toggle = (/** @type {Api.MenuChoice} */ { value, alone }) =>
    edit(() => {
      const kept = chosen.filter((one) => one !== value);
      const wanted = chosen.includes(value) ? kept : [...kept, value];
      const mixing = all.filter((one) => !one.alone && wanted.includes(one.value));
      conditions[key] = alone ? [value] : mixing.map((one) => one.value);
    });
  const many = all.length > MOST_BUTTONS;
  const shown = many ? all.filter(({ value }) => chosen.includes(value)) : all;
  const rest = all.filter((choice) => !shown.includes(choice));
  return [
    ...shown.map((choice) =>
      button(choice.label, () => toggle(choice), {
        class: "button slim",
        "aria-pressed": chosen.includes(choice.value),
        "data-key": `${path}.${choice.value}`,
      }),
    ),
    many &&
      actionMenu(
        _("Add…"),
        rest.map(({ label }) => label),
        (i) => toggle(rest[i]),
        `${path}.add`,
      ),
  ];
}

/**
 * Build a row for each condition in use, and the menu that adds another. In the options, `adding`
 * is that menu's label, and `needed` is the key of a condition that cannot be removed.
 * @param {Conditions} conditions
 * @param {Api.Menu[]} menus
 * @param {{ path: string, adding: string, needed?: string }} options
 * @param {Edit} edit
 */
export function conditionRows(conditions, menus, { path, adding, needed }, edit) {
  const row = (/** @type {Api.Menu} */ menu) =>
    h(
      "div",
      { class: "clause", role: "group", "aria-label": menu.label },
      h("span", {}, menu.label),
      h("div", { class: "values" }, choiceButtons(conditions, menu, `${path}.${menu.key}`, edit)),
      menu.key !== needed &&
        removeButton(menu.label, () => edit(() => delete conditions[menu.key], path)),
      faultLine(`${path}.${menu.key}`),
    );
  const used = Object.keys(conditions).flatMap((key) => menus.filter((menu) => menu.key === key));
  const unused = menus.filter((menu) => !used.includes(menu));
  const add = (/** @type {Api.Menu} */ { key, choices }) =>
    edit(() => (conditions[key] = [choices[0].value]));
  return {
    rows: used.map(row),
    adder: actionMenu(
      adding,
      unused.map(({ label }) => label),
      (i) => add(unused[i]),
      path,
    ),
  };
}
