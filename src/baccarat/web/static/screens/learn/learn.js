// The Learn screens: the rules, each with a live example from the server.

import { button } from "../../components/button.js";
import { cardPicture, rankFace } from "../../components/card.js";
import { chartView } from "../../components/chart.js";
import { complaintLine, latest } from "../../components/complaint.js";
import { exampleView } from "../../components/example.js";
import { newSentences } from "../../components/explanation.js";
import { field, select, textBox } from "../../components/fields.js";
import { figures } from "../../components/figures.js";
import { roadsView } from "../../components/roads.js";
import { announce } from "../../lib/announcer.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { _, percent } from "../../lib/i18n.js";
import { readAmount, toText } from "../../lib/money.js";
import { sideName } from "../../lib/sides.js";
import { anyCards } from "./any-cards.js";

/** @typedef {{ text: Child[], live: Child[], more?: Child[] }} Lesson */

/** @param {...string} sentences */
function paragraphs(...sentences) {
  return sentences.map((sentence) => h("p", {}, sentence));
}

/** An example that shows whichever coup was asked for last. @param {(coup: Coup) => void} [also] */
function liveExample(also) {
  const [view, complaint] = [exampleView(), complaintLine()];
  const show = latest((/** @type {Coup} */ coup) => {
    view.show(coup);
    announce(...newSentences(coup, 0, coup.frames.length));
    also?.(coup);
  }, complaint);
  return { live: [view.element, complaint], show };
}

/** @type {(visit: Visit) => Promise<Lesson>} */
async function theGame({ rules }) {
  const view = exampleView();
  /** @type {Coup} */
  let coup = await api("POST", "/explain", { cards: "2h 2s 3d 4c 5s" });
  let shown = coup.frames.length;
  const step = button(
    _("Deal a coup"),
    async () => {
      if (shown === coup.frames.length) [coup, shown] = [await api("POST", "/explain", {}), 0];
      view.show(coup, ++shown);
      announce(...newSentences(coup, shown - 1, shown));
      fill(step, shown < coup.frames.length ? _("Next card") : _("Deal a coup"));
    },
    { class: "button primary" },
  );
  view.show(coup);
  const text = paragraphs(
    _(
      "Two hands are dealt, called Player and Banker. Neither is yours: you bet on which will end closer to 9, or on a tie. One round is a coup.",
    ),
    _(
      "Nobody makes a decision after the bets are down. Fixed rules say when each hand takes a third card, and these lessons cover all of them.",
    ),
    rules.drawing[1],
  );
  return { text: [...text, step], live: [view.element] };
}

/** @type {(visit: Visit) => Promise<Lesson>} */
async function totals({ rules }) {
  let cards = ["5h", "8s"];
  const [held, working, complaint] = [
    h("div", { class: "lone-hand" }),
    h("p", { class: "dealer-line", role: "status" }),
    complaintLine(),
  ];
  const show = latest((/** @type {Api.AddedHand} */ hand) => {
    fill(held, hand.cards.map(cardPicture), h("span", { class: "total" }, hand.total));
    fill(working, hand.explanation);
  }, complaint);
  const add = () => show(api("POST", "/total", { cards: cards.join(" ") }));
  const pick = (/** @type {string} */ card) => {
    cards = cards.length < 3 ? [...cards, card] : [card];
    return add();
  };
  const deck = [..."A23456789TJQK"].map((rank, i) => {
    const [card, value] = [rank + "shcd"[i % 4], rules.values[rank]];
    return button([h("b", {}, rankFace(card)), h("span", {}, `= ${value}`)], () => pick(card), {
      class: "pick",
    });
  });
  await add();
  const text = paragraphs(
    rules.drawing[0],
    _(
      "Suits do not count, and a hand cannot go bust. Press a card to add it; a fourth starts a new hand.",
    ),
  );
  return {
    text: [...text, h("div", { class: "picks" }, deck)],
    live: [h("div", { class: "felt" }, held, working), complaint],
  };
}

/** @type {(visit: Visit) => Promise<Lesson>} */
async function playerDraw({ rules }) {
  const example = liveExample();
  const words = { draw: _("Draw"), stand: _("Stand"), natural: _("Natural") };
  const choose = (/** @type {number} */ total) => {
    picks.forEach((pick, i) => (pick.ariaPressed = String(i === total)));
    return example.show(api("POST", "/explain", { cards: rules.player_chart[total].example }));
  };
  const picks = rules.player_chart.map(({ total, action }) =>
    button([h("b", {}, total), h("span", {}, words[action])], () => choose(total), {
      class: `pick ${action}`,
    }),
  );
  await choose(5);
  const text = paragraphs(
    rules.drawing[2],
    rules.drawing[3],
    _("Press a total to see Player start with it."),
  );
  return { text: [...text, h("div", { class: "picks five" }, picks)], live: example.live };
}

/** @type {(visit: Visit) => Promise<Lesson>} */
async function bankerDraw({ rules }) {
  const example = liveExample((coup) => chart.light(coup.frames.at(-1)?.chart_cell));
  const choose = (/** @type {Api.ChartEntry} */ entry) =>
    example.show(api("POST", "/explain", { cards: entry.example }));
  const chart = chartView(rules, choose);
  await choose(rules.banker_chart[3][9]);
  const rule = `${rules.drawing[4]} ${rules.drawing[5]} ${_("Press a cell to see it dealt.")}`;
  return {
    text: [...paragraphs(rule), chart.element],
    live: example.live,
    more: [h("h2", {}, _("The shortcut")), ...paragraphs(...rules.shortcut)],
  };
}

/** @type {(visit: Visit) => Promise<Lesson>} */
async function pays({ rules }) {
  const example = liveExample();
  const list = h("div");
  const offered = rules.tables.map(
    (table) => /** @type {[string, string]} */ ([table.name, table.title]),
  );
  const table = select(offered, offered[0][0], {
    onchange: () => Promise.all([price(), settle()]),
  });
  const stake = textBox({ inputmode: "decimal", value: "20", onchange: () => settle(cards) });
  const chosen = () => rules.tables[table.selectedIndex];
  let cards = /** @type {string | null} */ ("2h 2s 3d 4c 5s");

  async function price() {
    const { name, bets } = chosen();
    /** @type {Api.Odds} */
    const odds = await api("POST", "/odds", { table: name });
    const lines = (/** @type {Api.Bet} */ bet) =>
      bet.lines.map((line) => h("span", { class: "small" }, `${line.description}: ${line.label}`));
    const rows = bets.map((bet) => [
      [bet.title, ...lines(bet)],
      percent(odds.bets[bet.name].house_edge),
    ]);
    if (name === table.value) fill(list, figures([_("Bet"), _("House edge")], rows));
  }
  /** @param {string | null} given */
  function settle(given = cards) {
    const request = async () => {
      const amount = toText(readAmount(stake.value));
      const stakes = Object.fromEntries(chosen().bets.map((bet) => [bet.name, amount]));
      const coup = await api("POST", "/explain", { cards: given, table: table.value, stakes });
      cards = coup.cards.join(" ");
      return coup;
    };
    return example.show(request());
  }
  await Promise.all([price(), settle()]);
  const controls = h(
    "div",
    { class: "row" },
    field(_("Table"), table),
    field(_("Stake on each bet"), stake),
    button(_("Deal a coup"), () => settle(null), { class: "button primary" }),
  );
  const text = paragraphs(
    _(
      "Every bet pays less than its true odds. The house edge is the share of each stake that you lose on average, and no pattern or betting system changes it.",
    ),
  );
  return { text: [...text, controls], live: example.live, more: [list] };
}

/** @type {(visit: Visit) => Promise<Lesson>} */
async function theRoads() {
  const [roads, complaint] = [roadsView(), complaintLine()];
  const show = latest(roads.show, complaint);
  const draw = () => show(api("POST", "/roads", { results: results.value }));
  const letters = { B: sideName("banker")[0], P: sideName("player")[0], T: sideName("tie")[0] };
  const start = [..."BBPPPBPBBTBBBBBBPPBPPPT"]
    .map((letter) => letters[/** @type {"B"} */ (letter)])
    .join("");
  const results = textBox({ value: start, maxlength: 500, oninput: draw });
  const add = (/** @type {Winner} */ side) =>
    button(`+ ${sideName(side)}`, () => {
      results.value += sideName(side)[0];
      return draw();
    });
  await draw();
  const text = paragraphs(
    _(
      "The bead plate shows every coup in order. The big road starts a new column whenever the winner changes, and marks ties with a green stroke. Dots mark pairs.",
    ),
    _(
      "The three small roads compare the big road with itself one, two and three columns back. A heavy red mark means that its shape repeats, and a light blue one that it does not. The ask road shows the marks that would come next.",
    ),
    _("The cards do not remember who won. A streak says nothing about the next coup."),
  );
  return {
    text: [
      ...text,
      field(_("Results"), results),
      complaint,
      h("div", { class: "row" }, add("player"), add("banker"), add("tie")),
    ],
    live: [roads.element],
  };
}

/** @param {Visit} visit */
export async function learnScreen(visit) {
  const lessons = [
    { link: "learn/game", title: _("The basics"), build: theGame },
    { link: "learn/totals", title: _("Totals"), build: totals },
    { link: "learn/player", title: _("Player's draw"), build: playerDraw },
    { link: "learn/banker", title: _("Banker's draw"), build: bankerDraw },
    { link: "learn/pays", title: _("Bets and pays"), build: pays },
    { link: "learn/roads", title: _("Roads"), build: theRoads },
    { link: "hand", title: _("Any cards"), build: anyCards },
  ];
  const wanted = visit.path[0] === "hand" ? "hand" : visit.path.join("/");
  const place = Math.max(
    0,
    lessons.findIndex(({ link }) => link === wanted),
  );
  const [{ title, build }, next] = [
    lessons[place],
    lessons[place + 1] ?? { link: "train", title: _("Train") },
  ];
  /** @type {Lesson} */
  const { text, live, more } = await build(visit);
  const onward = h(
    "a",
    { class: "onward", href: `#/${next.link}` },
    _("Next: {title}", { title: next.title }),
    " →",
  );
  const tabs = lessons.map((lesson, i) =>
    h("a", { href: `#/${lesson.link}`, "aria-current": i === place ? "page" : null }, lesson.title),
  );
  return h(
    "div",
    { class: "page learn" },
    h("nav", { class: "tabs", "aria-label": _("Lessons") }, tabs),
    h(
      "div",
      { class: "lesson" },
      h("div", { class: "prose" }, h("h1", {}, title), text),
      h("div", { class: "live" }, live),
      h("div", { class: "prose" }, more, onward),
    ),
  );
}
