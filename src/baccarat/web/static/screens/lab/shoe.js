// The Lab's "Shoe" tool. It gives every bet's house edge on the next coup, after the cards that the
// user says have left the shoe.

import { button } from "../../components/button.js";
import { figures } from "../../components/figures.js";
import { panel } from "../../components/panel.js";
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { _, number, percent } from "../../lib/i18n.js";
import { changed } from "../../lib/state.js";
import { menuFaults, readMeter, refresh } from "./lab-state.js";
import { results, toolLayout } from "./results.js";
import { tableRequest } from "./work.js";

/** @import { LabState, Tool } from "./lab-state.js" */

/** @param {Api.PricedShoe} shoe */
function edges({ bets, unpriced }) {
  const rows = bets.map((bet) => [
    [bet.title, bet.own && h("span", { class: "small" }, _("Your bet"))],
    percent(bet.hit_rate),
    h("b", { class: bet.house_edge < 0 && "below-zero" }, percent(bet.house_edge)),
    percent(bet.full_shoe_edge),
  ]);
  const left = [...new Set(unpriced.map(({ reason }) => reason))].map((reason) => {
    const name = unpriced.flatMap((bet) => (bet.reason === reason ? bet.title : [])).join(", ");
    return h("p", { class: "small" }, _("Not priced: {name}. {reason}", { name, reason }));
  });
  return [
    h(
      "p",
      { class: "small" },
      _("Exact, for the next coup only. An edge below zero favours the bettor on that one coup."),
    ),
    figures([_("Bet"), _("Chance to win"), _("House edge"), _("In a full shoe")], rows),
    ...left,
  ];
}

/** @param {Api.PricedShoe} shoe */
function headline({ seen, counts }) {
  return [
    [_("Cards seen"), number(seen)],
    [_("Cards unseen"), number(counts.reduce((total, count) => total + count))],
  ];
}

/** @param {string} seen */
function withoutLastCard(seen) {
  return seen
    .trimEnd()
    .replace(/[^\s,–—-]*$/, "")
    .replace(/[\s,–—-]$/, "");
}

/** @type {Tool["view"]} */
function view(lab) {
  const { work, menus } = lab;
  const answer = results(lab, edges, headline);
  const setSeen = (/** @type {string} */ seen) => {
    work.seen = seen;
    return refresh(lab);
  };
  /** @type {HTMLTextAreaElement} */
  const box = h("textarea", {
    ...{ class: "hash", rows: 4, spellcheck: "false", autocapitalize: "off" },
    ...{ "aria-label": _("Cards seen"), placeholder: "9h K 10s" },
    oninput: () => setSeen(box.value),
  });
  const choices = (/** @type {string} */ key) =>
    menus.has.find((m) => m.key === key)?.choices ?? [];
  const suits = [{ value: "", label: _("No suit") }, ...choices("suit")].map(({ value, label }) =>
    button(label, () => changed(Object.assign(lab, { suit: value })), {
      class: "button slim",
      value: `${value}`,
    }),
  );
  const onchange = () => (lab.every = every.checked);
  /** @type {HTMLInputElement} */
  const every = h("input", { type: "checkbox", checked: lab.every, onchange });
  const ranks = choices("rank").map(({ label }) =>
    button(
      h("b", {}, label),
      () =>
        setSeen(`${work.seen.trimEnd()} ${label}${lab.suit}${lab.every ? "*" : ""}`.trimStart()),
      { class: "pick" },
    ),
  );
  const element = toolLayout(
    "narrow-first",
    answer.strip,
    panel(
      _("Cards out of the shoe"),
      "lab-entry",
      h(
        "p",
        { class: "small" },
        _("Type the cards or press them, in any order. Only bets on suits need the suits."),
      ),
      box,
      h("p", { class: "small" }, _("4*12 is twelve fours, and 4* is all the fours.")),
      h("div", { class: "values suits", role: "group", "aria-label": _("Suit") }, suits),
      h("label", { class: "every" }, every, _("A press takes out all such cards")),
      h("div", { class: "picks", role: "group", "aria-label": _("Rank") }, ranks),
      h(
        "div",
        { class: "row" },
        button(_("Undo"), () => setSeen(withoutLastCard(work.seen))),
        button(_("Clear"), () => setSeen("")),
      ),
    ),
    panel(_("Odds of the next coup"), "shoe-odds", answer.content),
  );
  const show = () => {
    if (box.value !== work.seen) {
      box.value = work.seen;
      box.scrollTop = box.scrollHeight;
    }
    for (const suit of suits) suit.ariaPressed = String(suit.value === lab.suit);
    answer.show();
  };
  return { element, show };
}

/** @param {LabState} lab */
async function fetchAnswer(lab) {
  const [{ seen, toml }, [fault]] = [lab.work, menuFaults(lab)];
  const own = fault ? {} : { toml, meter: readMeter(lab) };
  /** @type {Api.PricedShoe} */
  const shoe = await api("POST", "/lab/shoe", { seen, ...own, ...tableRequest(lab.work) });
  if (fault) shoe.unpriced.push({ title: _("Your bet"), reason: fault.message });
  return shoe;
}

/** @type {Tool} */
export const shoeTool = { fetchAnswer, view };
