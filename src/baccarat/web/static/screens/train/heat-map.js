// A drill's progress. Each cell prints its figures, so the colour only repeats them.

import { button } from "../../components/button.js";
import { panel } from "../../components/panel.js";
import { fill, h } from "../../lib/dom.js";
import { _, number, percent } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";

export function heatMapView() {
  const content = h("div", { class: "heat-box" });
  let measure = recall("heat", "accuracy");
  let redraw = () => {};
  const measures = [
    ["accuracy", _("Accuracy")],
    ["speed", _("Speed")],
  ];
  const choose = (/** @type {string} */ chosen) => {
    remember("heat", (measure = chosen));
    switches.forEach((toggle, i) => (toggle.ariaPressed = String(measures[i][0] === chosen)));
    redraw();
  };
  const switches = measures.map(([name, label]) =>
    button(label, () => choose(name), { class: "button slim" }),
  );
  choose(measure);

  /**
   * @param {Api.Score | undefined} score
   * @param {boolean} current
   * @param {number} colspan
   */
  function cell(score, current, colspan) {
    if (!score) return h("td", { colspan }, h("span", { class: "spoken" }, _("Not asked yet")));
    const both = [
      percent(score.accuracy, 0),
      _("{seconds} s", { seconds: number(score.seconds, score.seconds < 10 ? 1 : 0) }),
    ];
    const [first, second] = measure === "speed" ? both.reverse() : both;
    const grade = measure === "speed" ? score.speed_grade : score.accuracy_grade;
    return h(
      "td",
      {
        colspan,
        class: `${grade} ${score.weak ? "weak" : ""}`,
        title: _("{correct} of {asked} right", { correct: score.correct, asked: score.asked }),
        "aria-current": current ? "true" : null,
      },
      h("b", {}, first),
      h("span", {}, second),
      score.weak && h("span", { class: "spoken" }, _("Weak")),
    );
  }

  /**
   * @param {Api.DrillProgress} progress
   * @param {string | null} lit
   */
  function show(progress, lit) {
    redraw = () => show(progress, lit);
    const { heat_map: map, scores } = progress;
    const rows = map.rows.map(({ heading, cells }) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, heading),
        cells.map((name) =>
          cell(
            Object.hasOwn(scores, name) ? scores[name] : undefined,
            name === lit,
            map.columns.length / cells.length,
          ),
        ),
      ),
    );
    const head = h(
      "tr",
      {},
      h("th", { scope: "col", class: "corner" }, map.down),
      map.columns.map((column) => h("th", { scope: "col" }, column)),
    );
    const tally = { correct: number(progress.correct), asked: number(progress.asked) };
    fill(
      content,
      h(
        "table",
        { class: `grid heat ${progress.drill}-map` },
        map.across && h("caption", {}, map.across),
        h("thead", {}, head),
        h("tbody", {}, rows),
      ),
      h(
        "p",
        { class: "small" },
        progress.asked
          ? _("In all, {correct} of {asked} right.", tally)
          : _("Nothing has been asked yet."),
        " ",
        _("A marked corner is a weak cell, which comes up more often."),
      ),
    );
  }
  const element = panel(
    _("Your progress"),
    "progress",
    h("div", { class: "row switches", role: "group", "aria-label": _("Colour by") }, switches),
    content,
  );
  return { element, show };
}
