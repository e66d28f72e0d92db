// The betting spots and the chips.

import { button } from "../../components/button.js";
import { ask } from "../../components/dialog.js";
import { field, textBox } from "../../components/fields.js";
import { notify } from "../../components/notice.js";
import { announce } from "../../lib/announcer.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { brief, money, readAmount, signed, toCents } from "../../lib/money.js";
import { sideName, WINNERS } from "../../lib/sides.js";
import { recall, remember } from "../../lib/storage.js";

const CHIPS = [1n, 5n, 25n, 100n, 500n, 1000n, 5000n, 25_000n, 100_000n].map(
  (units) => units * 100n,
);

/** @param {Api.TableRules} rules */
function chipsFor(rules) {
  const [low, high] = [toCents(rules.minimum), toCents(rules.maximum)];
  const fitting = CHIPS.filter((chip) => chip >= low && chip <= high);
  return [...new Set(low > CHIPS[0] || !fitting.length ? [low, ...fitting] : fitting)].slice(0, 5);
}

/** @param {import("./sitting.js").Sitting} sitting */
function chipRack(sitting) {
  const values = chipsFor(sitting.table.rules);
  const chosen = BigInt(recall("chip", "2500"));
  const rack = {
    value: values.includes(chosen) ? chosen : values[0],
    element: h("div", { class: "rack", role: "group", "aria-label": _("Chips") }),
  };

  /** @param {bigint} value */
  function choose(value) {
    rack.value = value;
    remember("chip", String(value));
    chips.forEach((chip, i) => (chip.ariaPressed = String(values[i] === value)));
    const own = !values.includes(value);
    other.ariaPressed = String(own);
    fill(
      other,
      h("span", { class: "face" }, own ? brief(value) : "…"),
      h("span", { class: "spoken" }, _("Another amount")),
    );
  }
  const chips = values.map((value, i) =>
    button(h("span", { class: "face" }, brief(value)), () => choose(value), {
      class: `chip c${i}`,
      "aria-keyshortcuts": String(i + 1),
    }),
  );
  const chooseOther = () => {
    const amount = textBox({ inputmode: "decimal", value: brief(rack.value) });
    ask(_("Another amount"), [field(_("The chip's value"), amount)], _("Use this chip"), () =>
      choose(readAmount(amount.value)),
    );
  };
  const other = button("", chooseOther, { class: "chip other", title: _("Another amount") });
  fill(rack.element, chips, other);
  choose(rack.value);
  return rack;
}

/**
 * @param {import("./sitting.js").Sitting} sitting
 * @param {Api.Bet} bet
 * @param {{ value: bigint }} rack
 */
function spotView(sitting, bet, rack) {
  const side = WINNERS.find((winner) => winner === bet.name);
  const title = side ? sideName(side) : bet.title;
  const staked = () => (Object.hasOwn(sitting.stakes, bet.name) ? sitting.stakes[bet.name] : 0n);
  const place = () => {
    notify();
    sitting.lay({ ...sitting.stakes, [bet.name]: staked() + rack.value });
    announce(_("{stake} on {bet}.", { stake: money(staked()), bet: title }));
  };
  const pile = h("span", { class: "pile" });
  const element = button(
    [h("span", { class: "name" }, title), h("span", { class: "pays" }, bet.pays), pile],
    place,
    {
      class: `spot ${side ?? "side"}`,
      title: bet.lines.map((line) => `${line.description}: ${line.label}`).join("\n"),
      "data-bet": bet.name,
      "aria-keyshortcuts": side && title[0],
    },
  );

  function show() {
    const { coup, revealing, replaying } = sitting;
    // The last coup's result stays on the layout until new chips come.
    const past = replaying || revealing || sitting.layouts.length === 1 ? coup : null;
    const settled = past?.bets.find((placed) => placed.bet === bet.name);
    const stake = past ? settled && toCents(settled.stake) : staked();
    if (settled && !revealing) {
      fill(
        pile,
        h(
          "span",
          { class: `net ${settled.status}` },
          settled.status === "push" ? _("push") : signed(settled.net),
        ),
      );
    } else {
      fill(pile, stake ? h("span", { class: "stake" }, brief(stake)) : null);
    }
    element.classList.toggle(
      "won",
      !revealing && (past?.winner === bet.name || settled?.status === "win"),
    );
    element.ariaDisabled = String(revealing || replaying);
  }
  return { element, show, side };
}

/** @param {import("./sitting.js").Sitting} sitting */
export function layoutView(sitting) {
  const rack = chipRack(sitting);
  const spots = sitting.table.rules.bets.map((bet) => spotView(sitting, bet, rack));
  const row = (/** @type {Winner | undefined} */ side) =>
    spots.filter((spot) => spot.side === side).map((spot) => spot.element);

  /**
   * @param {string} label
   * @param {string} key
   * @param {() => boolean} possible
   * @param {() => void} change
   */
  function tool(label, key, possible, change) {
    const ready = () => !sitting.revealing && !sitting.replaying && possible();
    const press = () => {
      if (!ready()) return;
      notify();
      change();
      const placed = sitting.table.rules.bets.filter((bet) =>
        Object.hasOwn(sitting.stakes, bet.name),
      );
      const words = placed.map((bet) =>
        _("{stake} on {bet}.", { stake: money(sitting.stakes[bet.name]), bet: bet.title }),
      );
      announce(words.join(" ") || _("No bets."));
    };
    const element = button(label, press, { "aria-keyshortcuts": key });
    return { element, show: () => (element.ariaDisabled = String(!ready())) };
  }
  const tools = [
    tool(
      _("Undo"),
      "U",
      () => sitting.layouts.length > 1,
      () => sitting.undo(),
    ),
    tool(
      _("Clear"),
      "C",
      () => Object.keys(sitting.stakes).length > 0,
      () => sitting.lay({}),
    ),
    tool(
      _("Rebet"),
      "R",
      () => Object.keys(sitting.lastStakes).length > 0,
      () => sitting.lay(sitting.lastStakes),
    ),
  ];
  return {
    spots: h(
      "div",
      { class: "spots", role: "group", "aria-label": _("Bets") },
      h("div", { class: "side-bets" }, row(undefined)),
      h("div", { class: "main-bets" }, row("player"), row("tie"), row("banker")),
      sitting.table.rules.bets
        .flatMap((bet) => bet.small_print)
        .map((words) => h("p", { class: "small-print" }, words)),
    ),
    rack: rack.element,
    tools: h(
      "div",
      { class: "tools" },
      tools.map(({ element }) => element),
    ),
    show: () => [...spots, ...tools].forEach((part) => part.show()),
  };
}
