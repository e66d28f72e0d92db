// The Train screen: rounds of questions that the server sets and marks.

import { button } from "../../components/button.js";
import { cardName, cardPicture } from "../../components/card.js";
import { field, form, select, textBox } from "../../components/fields.js";
import { handsView } from "../../components/hands.js";
import { notify } from "../../components/notice.js";
import { announce } from "../../lib/announcer.js";
import { api, Refusal } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { _, number } from "../../lib/i18n.js";
import { shortcuts } from "../../lib/shortcuts.js";
import { sideName, SIDES } from "../../lib/sides.js";
import { recall, remember } from "../../lib/storage.js";
import { heatMapView } from "./heat-map.js";

const ROUND = 10;

/** @param {Api.Question} question */
function spoken(question) {
  const cards = (/** @type {Side} */ side) => question[side].map(cardName).join(", ");
  return question.banker.length
    ? SIDES.map((side) => `${sideName(side)}: ${cards(side)}.`).join(" ")
    : `${cards("player")}.`;
}

/** @param {Visit} visit */
export async function trainScreen({ rules, path, signal }) {
  const offered = rules.tables.map(
    (table) => /** @type {[string, string]} */ ([table.name, table.title]),
  );
  const changeTable = () => {
    remember("drill-table", table.value);
    return Promise.all([showProgress(null), verdicts.length || asking ? begin() : null]);
  };
  const table = select(offered, recall("drill-table", offered[0][0]), { onchange: changeTable });
  /** @returns {Promise<Api.DrillProgress[]>} */
  const fetchProgress = async () =>
    (await api("GET", `/training/progress?table=${encodeURIComponent(table.value)}`)).drills;
  const drills = await fetchProgress();
  const place = Math.max(
    0,
    drills.findIndex(({ drill }) => drill === path[1]),
  );
  const { drill, title, about } = drills[place];

  const [hands, heat] = [handsView(), heatMapView()];
  const [cards, prompt, pips] = [
    h("div", { class: "drill-cards" }),
    h("p", { class: "dealer-line" }),
    h("ol", { class: "pips" }),
  ];
  const answers = h("div", { class: "answers", tabindex: -1 });
  const feedback = h("div", { class: "feedback" });
  /** @type {Api.Verdict[]} */
  let verdicts = [];
  let [asking, waiting] = [false, false];

  /** @param {string | null} lit */
  async function showProgress(lit) {
    heat.show((await fetchProgress())[place], lit);
  }

  function showPips() {
    const pip = (/** @type {Api.Verdict | undefined} */ verdict) => {
      const [kind, sign, words] = !verdict
        ? ["", "", _("Not asked yet")]
        : verdict.correct
          ? ["right", "✓", _("Right")]
          : ["wrong", "✕", _("Wrong")];
      return h(
        "li",
        { class: kind },
        h("span", { "aria-hidden": true }, sign),
        h("span", { class: "spoken" }, words),
      );
    };
    fill(
      pips,
      Array.from({ length: ROUND }, (_none, i) => pip(verdicts[i])),
    );
  }

  /** One request at a time, so that a double click answers once. @param {() => Promise<void>} step */
  async function once(step) {
    if (waiting) return;
    waiting = true;
    notify();
    await step().finally(() => (waiting = false));
  }

  function begin() {
    verdicts = [];
    return next();
  }

  function next() {
    return once(async () =>
      put(await api("POST", "/training/questions", { drill, table: table.value })),
    );
  }

  /** @param {Api.Question} question */
  function put(question) {
    asking = true;
    const started = performance.now();
    const give = (/** @type {string} */ answer) =>
      once(() => mark(question, answer, (performance.now() - started) / 1000));
    hands.showBare(question);
    if (!question.banker.length)
      fill(cards, h("div", { class: "lone-hand" }, question.player.map(cardPicture)));
    else if (!hands.element.isConnected) fill(cards, hands.element);
    fill(prompt, question.prompt);
    fill(feedback);
    showPips();
    const amount = textBox({ inputmode: "decimal", required: true, maxlength: 30 });
    const choices = question.choices.map(({ answer, label, key }) =>
      button(
        [label, key !== label && h("kbd", { "aria-hidden": true }, key)],
        (event) => event.detail < 2 && asking && give(answer),
        {
          class: "button choice",
          "aria-keyshortcuts": key.toUpperCase(),
          "data-answer": answer,
        },
      ),
    );
    const typed = form(
      () => asking && give(amount.value),
      { class: "row" },
      field(_("It wins"), amount),
      h("button", { class: "button primary" }, _("Check answer")),
    );
    fill(answers, choices.length ? choices : typed);
    (choices.length ? answers : amount).focus({ preventScroll: true });
    announce(spoken(question), question.prompt);
  }

  /**
   * @param {Api.Question} question
   * @param {string} answer
   * @param {number} seconds
   */
  async function mark(question, answer, seconds) {
    /** @type {Api.Verdict} */
    const verdict = await api("PUT", `/training/questions/${question.id}/answer`, {
      answer,
      seconds,
    }).catch(async (error) => {
      if (error instanceof Refusal && error.code === "not_found")
        put(await api("POST", "/training/questions", { drill, table: table.value }));
      throw error;
    });
    if (verdict.follow_up) return put(verdict.follow_up);
    asking = false;
    verdicts.push(verdict);
    showPips();
    for (const control of answers.querySelectorAll("button")) {
      control.ariaDisabled = "true";
      control.classList.toggle("right", control.dataset.answer === verdict.solution);
      control.classList.toggle(
        "wrong",
        !verdict.correct && control.dataset.answer === verdict.given,
      );
    }
    const last = verdicts.length === ROUND;
    const onward = button(last ? _("See the result") : _("Next question"), last ? finish : next, {
      class: "button primary",
    });
    const headline = h(
      "div",
      { class: "verdict" },
      h("p", {}, h("b", { "aria-hidden": true }, verdict.correct ? "✓ " : "✕ "), verdict.message),
      onward,
    );
    const working = h(
      "ol",
      { class: "notes" },
      verdict.explanation.map((sentence) => h("li", {}, sentence)),
    );
    fill(
      feedback,
      h("div", { class: `panel ${verdict.correct ? "right" : "wrong"}` }, headline, working),
    );
    announce(verdict.message, ...(verdict.correct ? [] : verdict.explanation));
    onward.focus();
    // Not awaited: the next question need not wait for the heat map.
    return void showProgress(verdict.cell).catch((error) => notify(error.message));
  }

  /**
   * @param {string} headline
   * @param {string} words
   * @param {string} verb
   */
  function rest(headline, words, verb) {
    const start = button(verb, begin, { class: "button primary" });
    fill(cards, h("p", { class: "headline" }, headline));
    fill(prompt, words);
    fill(answers, start);
    fill(feedback);
    showPips();
    return start;
  }

  function finish() {
    const correct = verdicts.filter((verdict) => verdict.correct).length;
    const seconds = number(
      verdicts.reduce((total, verdict) => total + verdict.seconds, 0) / ROUND,
      1,
    );
    const summary = _("{correct} of {asked} right, in {seconds} seconds on average.", {
      correct,
      asked: ROUND,
      seconds,
    });
    rest(`${correct} / ${ROUND}`, summary, _("Another round")).focus();
    announce(summary);
  }

  rest(about, _("Ten questions. Your weak cells come up more often."), _("Start"));
  heat.show(drills[place], null);
  const tabs = drills.map((other, i) =>
    h(
      "a",
      { href: `#/train/${other.drill}`, "aria-current": i === place ? "page" : null },
      other.title,
    ),
  );
  const top = h(
    "div",
    { class: "drill-top" },
    h("h1", {}, title),
    drill === "payouts" && field(_("Table"), table),
    pips,
  );
  const element = h(
    "div",
    { class: `page train ${drill}-drill` },
    h("nav", { class: "tabs", "aria-label": _("Drills") }, tabs),
    h(
      "div",
      { class: "drill" },
      h("div", {}, h("div", { class: "felt" }, top, cards, prompt, answers), feedback),
      heat.element,
    ),
  );
  shortcuts(element, signal);
  return element;
}
