// The Play screen.

import { button } from "../../components/button.js";
import { cardFace } from "../../components/card.js";
import { chartView } from "../../components/chart.js";
import { ask } from "../../components/dialog.js";
import { notesList } from "../../components/explanation.js";
import { field, form, select, textBox } from "../../components/fields.js";
import { handsView } from "../../components/hands.js";
import { notify } from "../../components/notice.js";
import { roadsView } from "../../components/roads.js";
import { announce } from "../../lib/announcer.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { reporting } from "../../lib/mistakes.js";
import { brief, money, readAmount, signed, sum } from "../../lib/money.js";
import { findTable, myTables, openTable } from "../../lib/my-tables.js";
import { shortcuts } from "../../lib/shortcuts.js";
import { recall, remember } from "../../lib/storage.js";
import { layoutView } from "./layout.js";
import { oddsPanel } from "./odds.js";
import { historyPanel } from "./past-coups.js";
import { shoePanel } from "./shoe.js";
import { Sitting } from "./sitting.js";

const ALL = 6;
const PAUSE = { opening: 450, third: 1300 };

async function takeSeat() {
  const [last] = myTables();
  const table = last ? await findTable(last) : null;
  if (table) return new Sitting(last, table);
  if (last)
    notify(_("Your last table is not in this server's data folder, so a new one was opened."));
  const token = await openTable({});
  return new Sitting(token, /** @type {Api.Table} */ (await findTable(token)));
}

/** @param {Sitting} sitting */
function dealerLine({ phase, frame, coup, past, table, replaying }) {
  if (phase === "sealed") return _("Keep this seed or write your own, then shuffle.");
  if (!frame || !coup) {
    const { burn_card: card, burned } = table.shoe;
    const burn = card
      ? _("The burn card is {card}, and {count} more are burned.", {
          card: cardFace(card),
          count: (burned ?? 1) - 1,
        })
      : "";
    return `${table.shoe.coups ? "" : burn} ${_("Place your bets.")}`;
  }
  if (!frame.winner) return frame.result;
  const result = coup.bets.length
    ? `${frame.result} ${_("Your net: {net}.", { net: signed(coup.net) })}`
    : frame.result;
  if (phase === "ended") return `${result} ${_("That was the last coup of the shoe.")}`;
  const cut = !replaying && past?.shoe.cut_card_out;
  return cut
    ? `${result} ${_("The cut card is out: the next coup is the last of the shoe.")}`
    : result;
}

/** @param {Sitting} sitting */
function explanation({ phase, frame, coup, table }) {
  if (frame && coup) return [notesList(frame, coup.bets)];
  const sentences =
    phase === "sealed"
      ? [
          _(
            "Baccarat is a bet on which of two hands, Player or Banker, ends closer to 9. It is play money only.",
          ),
          _(
            "The server has already fixed a secret for this shoe, and shows its fingerprint: the commitment.",
          ),
          _(
            "The order of the cards comes from that secret and your seed together, so neither side can choose it. When the shoe ends, the secret is revealed and you can check every card.",
          ),
        ]
      : [
          _(
            "Choose a chip and press a bet to place it, or just watch a coup. Every card is explained here, and the explanation stays until the next coup.",
          ),
          ...table.rules.description,
        ];
  return sentences.map((sentence) => h("p", { class: "intro" }, sentence));
}

/**
 * @param {Sitting} sitting
 * @param {() => unknown} submit
 */
function sealView(sitting, submit) {
  const [title, commitment] = [h("h2"), h("code", { class: "hash" })];
  const seed = textBox({ required: true, maxlength: 100 });
  const promise = h("div", { class: "field" }, h("span", {}, _("Commitment")), commitment);
  const element = form(submit, { class: "seal" }, title, promise, field(_("Your seed"), seed));
  function show() {
    const { shoe } = sitting.table;
    element.hidden = sitting.phase !== "sealed";
    if (commitment.textContent === shoe.commitment) return;
    fill(title, _("Shoe {number} is sealed", { number: shoe.number }));
    fill(commitment, shoe.commitment);
    // Drawn only now that the commitment is known.
    seed.value = Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) =>
      byte.toString(16).padStart(2, "0"),
    ).join("");
  }
  return { element, seed, show };
}

/** @param {Sitting} sitting */
function barView(sitting) {
  const [where, balance] = [h("p", { class: "where" }), h("b", { class: "balance" })];
  const topUp = () => {
    const amount = textBox({ inputmode: "decimal", value: brief("1000") });
    ask(_("Add play money"), [field(_("Amount"), amount)], _("Add"), () =>
      sitting.topUp(readAmount(amount.value)),
    );
  };
  const element = h(
    "div",
    { class: "bar" },
    h(
      "a",
      { href: "#/tables", class: "button slim table-name", title: _("Choose a table") },
      h("span", { class: "spoken" }, _("Choose a table"), ": "),
      sitting.table.rules.title,
    ),
    where,
    h("p", { class: "purse" }, h("span", {}, _("Play money")), balance),
    button("+", topUp, {
      class: "button round",
      title: _("Add play money"),
      "aria-label": _("Add play money"),
    }),
  );
  function show() {
    const { coup, past, replaying, table } = sitting;
    const place = {
      shoe: coup?.shoe ?? table.shoe.number,
      coup: coup?.number ?? table.shoe.coups + 1,
    };
    const left =
      past &&
      _("Cards left: {count}", {
        count: past.shoe.cards_left - (sitting.hidden ? sitting.shown : 0),
      });
    fill(
      where,
      h("span", {}, _("Shoe {shoe}, coup {coup}", place)),
      h("span", {}, replaying ? _("Replay") : left),
    );
    fill(balance, money(sitting.balance));
  }
  return { element, show };
}

/** @param {Visit} visit */
export async function playScreen({ rules, signal }) {
  const sitting = await takeSeat();
  await sitting.resume();

  const paces = /** @type {[string, string][]} */ ([
    ["steady", _("Dealer's pace")],
    ["manual", _("Card by card")],
    ["instant", _("At once")],
  ]);
  const changePace = () => {
    remember("pace", pace.value);
    show();
  };
  const pace = select(paces, recall("pace", "steady"), {
    "aria-label": _("Pace of dealing"),
    onchange: changePace,
  });
  const firstCards = () => (pace.value === "instant" ? ALL : 1);

  /** @param {MouseEvent} [event] */
  async function advance(event) {
    // The second click of a double click may turn a card, but never starts anything.
    if ((event?.detail ?? 0) > 1 && !sitting.revealing) return;
    notify();
    const { phase } = sitting;
    if (phase === "revealing") await sitting.reveal(1);
    else if (phase === "betting") await sitting.deal(firstCards());
    else if (phase !== "sealed") await sitting.act(() => sitting.reload());
    else if (seal.element.reportValidity()) {
      main.focus();
      await sitting.shuffle(seal.seed.value);
    }
    if (phase !== "revealing" && phase !== "betting") announce(dealerLine(sitting));
  }
  const main = button("", advance, { class: "button primary deal", "aria-keyshortcuts": "D" });
  const showAll = () => {
    main.focus();
    return sitting.reveal(ALL);
  };
  const rest = button(_("Show all cards"), showAll, {
    class: "button rest",
    "aria-keyshortcuts": "A",
  });

  const replay = async (/** @type {number} */ serial) => {
    await sitting.replay(serial, firstCards());
    main.focus({ preventScroll: true });
    scrollTo({ top: 0 });
  };
  const [bar, hands, seal, layout] = [
    barView(sitting),
    handsView(),
    sealView(sitting, advance),
    layoutView(sitting),
  ];
  const [chart, roads] = [chartView(rules), roadsView()];
  const [odds, history, shoe] = [
    oddsPanel(sitting),
    historyPanel(sitting, replay),
    shoePanel(sitting),
  ];
  const line = h("p", { class: "dealer-line" });
  const notes = h("div", {
    class: "notes-box",
    tabindex: 0,
    role: "group",
    "aria-label": _("Explanation"),
  });
  const link = h("a", { class: "small" }, _("Link to this coup"));
  const heading = h("div", { class: "why-title" }, h("h2", {}, _("What happened, and why")), link);

  let timer = 0;
  let drawn = /** @type {Sitting["past"]} */ (null);
  let told = /** @type {Api.Frame | string | null} */ (null);
  function show() {
    const { phase, frame, coup, past, revealing, stakes } = sitting;
    element.dataset.phase = phase;
    element.ariaBusy = String(sitting.busy);
    [bar, seal, layout].forEach((part) => part.show());
    hands.element.hidden = phase === "sealed";
    hands.show(frame);
    fill(line, dealerLine(sitting));
    if (told !== (frame ?? phase)) {
      told = frame ?? phase;
      fill(notes, explanation(sitting));
      notes.scrollTop = frame ? notes.scrollHeight : 0;
    }
    chart.light(frame?.chart_cell);
    link.hidden = !frame?.winner;
    link.href = `#/hand/${coup?.cards.slice(0, sitting.shown).join("-")}`;
    const betting = sum(stakes)
      ? _("Deal · {staked}", { staked: brief(sum(stakes)) })
      : _("Watch a coup");
    fill(
      main,
      {
        sealed: _("Shuffle"),
        betting,
        revealing: _("Next card"),
        replayed: _("Back to the table"),
        ended: _("Next shoe"),
      }[phase],
    );
    [rest.hidden, layout.tools.hidden] = [!revealing, revealing];
    shoe.showPhase();
    if (past && past !== drawn) {
      drawn = past;
      roads.show(past.shoe.roads);
      history.show(past.history);
      shoe.show(past.shoe);
      odds.show(past.shoe);
    }
    clearTimeout(timer);
    if (revealing && pace.value === "steady" && !signal.aborted) {
      timer = setTimeout(
        reporting(() => sitting.reveal(1)),
        sitting.shown < 4 ? PAUSE.opening : PAUSE.third,
      );
    }
  }

  const keys = _(
    "Keys: 1–5 chips · P, B, T bet · D deal · A all cards · U undo · C clear · R rebet",
  );
  const element = h(
    "div",
    { class: "play" },
    h("h1", { class: "spoken" }, _("Play")),
    h(
      "div",
      { class: "stage" },
      h("div", { class: "felt top" }, bar.element, hands.element, seal.element, line),
      h(
        "section",
        { class: "panel why", "aria-label": _("What happened, and why") },
        heading,
        notes,
        chart.element,
      ),
      h(
        "div",
        { class: "felt bottom" },
        layout.spots,
        h("div", { class: "controls" }, layout.rack, layout.tools, rest, pace, main),
      ),
    ),
    roads.element,
    h("div", { class: "below" }, odds.element, history.element, shoe.element),
    h("p", { class: "small keys" }, keys),
  );

  const catchUp = async () => {
    if (document.hidden || sitting.busy || sitting.revealing) return;
    const now = await sitting.call("GET", "");
    if (JSON.stringify(now) !== JSON.stringify(sitting.table))
      await sitting.act(() => sitting.reload());
  };
  document.addEventListener("visibilitychange", reporting(catchUp), { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  shortcuts(element, signal);
  sitting.onchange = show;
  show();
  new ResizeObserver(() => sitting.frame && notes.scrollTo({ top: notes.scrollHeight })).observe(
    notes,
  );
  return element;
}
