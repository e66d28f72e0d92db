// Draws the bar chart of an evening's net result. The server gives each horizontal position as a
// `place` from 0 to 1. The SVG uses percentages instead of a viewBox, so that its text keeps its
// size at any width.

import { h, svg } from "../../lib/dom.js";
import { _, percent } from "../../lib/i18n.js";
import { money, signed, toCents } from "../../lib/money.js";

/**
 * In pixels from the top: where the tallest bar ends, where the axis is, and where the chart ends.
 */
const [TOP, BASE, HEIGHT] = [26, 230, 254];

/** @param {number} share */
const across = (share) => `${share * 100}%`;

/**
 * Choose a label's text anchor so that a label near either end is not cut off.
 * @param {number} place
 */
const anchor = (place) => (place < 0.08 ? "start" : place > 0.92 ? "end" : "middle");

/** @param {Api.PricedTrip} trip */
export function netChart({ title, chart: { bars, bar_width, mean_place, ticks } }) {
  const tallest = Math.max(...bars.map(({ probability }) => probability));
  const bar = (/** @type {Api.NetBar} */ { low, high, probability, place }) => {
    const height = (probability / tallest) * (BASE - TOP);
    const kind = toCents(low) > 0n ? "ahead" : toCents(high) < 0n ? "behind" : "even";
    const nets = low === high ? signed(low) : `${signed(low)} … ${signed(high)}`;
    const [x, width] = [across(place - bar_width / 2), across(bar_width)];
    const tip = svg("title", {}, `${nets}: ${percent(probability)}`);
    return svg("rect", { class: kind, x, width, y: BASE - height, height }, tip);
  };
  const tick = (/** @type {Api.NetTick} */ { net, place }) => {
    const x = across(place);
    const notation = net.length > 9 ? "compact" : "standard";
    const label = money(net, {
      signDisplay: "exceptZero",
      trailingZeroDisplay: "stripIfInteger",
      notation,
    });
    return [
      svg("line", { x1: x, x2: x, y1: BASE, y2: BASE + 5 }),
      svg("text", { x, y: BASE + 19, "text-anchor": anchor(place) }, label),
    ];
  };
  const mean = across(mean_place);
  const key = (/** @type {string[]} */ [kind, words]) => h("li", { class: kind }, words);
  return [
    svg(
      "svg",
      { class: "spread", width: "100%", height: HEIGHT, role: "img", "aria-label": title },
      bars.map(bar),
      svg("line", { x1: 0, x2: "100%", y1: BASE, y2: BASE }),
      ticks.flatMap(tick),
      svg("line", { class: "mean", x1: mean, x2: mean, y1: TOP - 8, y2: BASE }),
      svg("text", { x: mean, y: TOP - 13, "text-anchor": anchor(mean_place) }, _("Average result")),
    ),
    h(
      "ul",
      { class: "spread-key small" },
      [
        ["behind", _("Behind")],
        ["even", _("About even")],
        ["ahead", _("Ahead")],
      ].map(key),
      h("li", {}, _("The tallest bar is {share} of evenings.", { share: percent(tallest, 1) })),
    ),
  ];
}
