// Draws Banker's drawing chart from the server's data. It has a row for each of Banker's totals,
// and a column for each value of Player's third card.

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button } from "./button.js";

/** @param {Api.ChartEntry} entry */
function cellWords({ banker, third, draws }) {
  const action = draws ? _("Draw") : _("Stand");
  return third === null
    ? _("Banker has {banker} and Player stood: {action}", { banker, action })
    : _("Banker has {banker} and Player's third card is worth {third}: {action}", {
        banker,
        third,
        action,
      });
}

/**
 * Let the arrow keys move among the cells, and make all of the cells a single tab stop.
 * @param {HTMLElement[]} buttons
 * @param {number} width The number of cells in a row.
 */
function addArrowKeys(buttons, width) {
  buttons.forEach((cell, index) => {
    cell.tabIndex = index ? -1 : 0;
    cell.addEventListener("focus", () =>
      buttons.forEach((other) => (other.tabIndex = other === cell ? 0 : -1)),
    );
    cell.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
      if (!step) return;
      event.preventDefault();
      buttons[index + step]?.focus();
    });
  });
}

/**
 * Build Banker's drawing chart.
 * @param {Api.Drawing} drawing
 * @param {(entry: Api.ChartEntry) => unknown} [choose] If it is given, each cell is a button that
 *   calls it.
 */
export function chartView({ banker_chart: chart }, choose) {
  const [draw, stand] = [_("Draw")[0], _("Stand")[0]];
  const cells = chart.map((row) =>
    row.map((entry) => {
      const letter = entry.draws ? draw : stand;
      const content = choose
        ? button(letter, () => choose(entry), { class: null, "aria-label": cellWords(entry) })
        : [
            h("span", { "aria-hidden": true }, letter),
            h("span", { class: "spoken" }, entry.draws ? _("Draw") : _("Stand")),
          ];
      return h("td", { class: entry.draws ? "draw" : "stand" }, content);
    }),
  );
  const columns = chart[0].map(({ third }) =>
    h("th", { scope: "col", class: third === null ? "wide" : null }, third ?? _("none")),
  );
  const rows = chart.map((row, i) =>
    h("tr", {}, h("th", { scope: "row" }, row[0].banker), cells[i]),
  );
  const table = h(
    "table",
    { class: "grid chart" },
    h("caption", {}, _("Player's third card")),
    h("thead", {}, h("tr", {}, h("th", { scope: "col", class: "corner" }, _("Banker")), columns)),
    h("tbody", {}, rows),
  );
  addArrowKeys([...table.querySelectorAll("button")], columns.length);
  const key = h(
    "p",
    { class: "small key" },
    _("{draw} Banker draws · {stand} Banker stands", { draw, stand }),
  );
  const element = h("div", { class: "chart-box" }, table, key);

  /**
   * Highlight one cell with its row and column, or nothing if `lit` is null.
   * @param {Api.ChartCell | null | undefined} lit
   */
  function light(lit) {
    element.classList.toggle("unlit", !lit);
    chart.forEach((row, i) => {
      const inRow = row[0].banker === lit?.banker;
      rows[i].classList.toggle("lit-row", inRow);
      row.forEach(
        ({ third }, j) => (cells[i][j].ariaCurrent = inRow && third === lit.third ? "true" : null),
      );
    });
    chart[0].forEach(({ third }, j) =>
      columns[j].classList.toggle("lit-column", third === lit?.third),
    );
  }

  /**
   * Mark the cells in which the chart does not take Banker's better move.
   * @param {Api.ChartCell[]} exceptions
   */
  function markExceptions(exceptions) {
    for (const { banker, third } of exceptions) {
      const column = chart[banker].findIndex((entry) => entry.third === third);
      const cell = cells[banker][column];
      const label = _("{cell} (an exception)", { cell: cellWords(chart[banker][column]) });
      cell.classList.add("exception");
      cell.querySelector("button")?.setAttribute("aria-label", label);
    }
  }
  return { element, light, markExceptions };
}
