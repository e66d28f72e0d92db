// Any cards: what happens next and why. The address always names the hand on show.

import { button } from "../../components/button.js";
import { rankFace } from "../../components/card.js";
import { chartView } from "../../components/chart.js";
import { complaintLine, latest } from "../../components/complaint.js";
import { exampleView } from "../../components/example.js";
import { newSentences } from "../../components/explanation.js";
import { field, form, textBox } from "../../components/fields.js";
import { announce } from "../../lib/announcer.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { _, percent } from "../../lib/i18n.js";
import { sideName, SIDES, WINNERS } from "../../lib/sides.js";

/** @param {Visit} visit */
export async function anyCards({ rules, path, signal }) {
  const [view, chart, complaint] = [exampleView(), chartView(rules), complaintLine()];
  const chances = h("p", { class: "chances" });
  const order = textBox({ value: path[1] ?? "2 2 3 4", maxlength: 100 });
  const hands = SIDES.map(() => textBox({ maxlength: 100 }));
  let cards = /** @type {string[]} */ ([]);

  const show = latest((/** @type {Api.ExplainedCoup | null} */ coup) => {
    cards = coup?.cards ?? [];
    const written = (/** @type {string[]} */ held) => held.join(" ").replaceAll("T", "10");
    order.value = written(cards);
    SIDES.forEach((side, i) => (hands[i].value = written(coup?.[side].cards ?? [])));
    view.show(coup);
    chart.light(coup?.frames.at(-1)?.chart_cell);
    const shares = WINNERS.map(
      (side) => `${sideName(side)} ${percent(coup?.chances[side] ?? 0)}`,
    ).join("; ");
    fill(
      chances,
      coup?.next &&
        _("Chances from here, in an otherwise full shoe: {chances}.", { chances: shares }),
    );
    if (coup) announce(...newSentences(coup, 0, cards.length), coup.next ? coup.result : "");
    if (!signal.aborted) history.replaceState(null, "", `#/hand/${cards.join("-")}`);
  }, complaint);
  const explain = (/** @type {string} */ given) =>
    show(given.trim() ? api("POST", "/explain", { cards: given }) : Promise.resolve(null));
  const explainHands = () =>
    show(api("POST", "/explain", { player: hands[0].value, banker: hands[1].value }));

  // Quick presses wait their turn, so that each adds to the cards before it.
  let queue = Promise.resolve();
  const change = (/** @type {() => string[]} */ next) =>
    (queue = queue.then(() => explain(next().join(" "))));
  const picks = [..."A23456789TJQK"].map((rank) =>
    button(h("b", {}, rankFace(rank)), () => change(() => [...cards, rank]), {
      class: "pick",
    }),
  );
  const copy = button(_("Copy link"), async () => {
    await navigator.clipboard.writeText(location.href);
    fill(copied, _("The link is copied."));
    setTimeout(() => fill(copied), 3000);
  });
  const copied = h("span", { class: "small", role: "status" });
  const submit = () => h("button", { class: "button" }, _("Explain"));

  await explain(order.value);
  const text = [
    h(
      "p",
      {},
      _(
        "Press cards in the order they leave the shoe, or type them, to see what happens next and why. Each hand has a link of its own.",
      ),
    ),
    h("div", { class: "picks" }, picks),
    h(
      "div",
      { class: "row" },
      button(_("Undo"), () => change(() => cards.slice(0, -1))),
      button(_("Clear"), () => change(() => [])),
      copy,
      copied,
    ),
    form(
      () => explain(order.value),
      { class: "row grow" },
      field(_("Cards in shoe order"), order),
      submit(),
    ),
    form(
      explainHands,
      { class: "row grow" },
      field(_("Player's cards"), hands[0]),
      field(_("Banker's cards"), hands[1]),
      submit(),
    ),
    complaint,
  ];
  return { text, live: [view.element, chances, h("div", { class: "panel" }, chart.element)] };
}
