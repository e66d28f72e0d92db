// What lies under the table: the odds, past coups, and the shoe's commitment.

import { cardFace } from "../../components/card.js";
import { SIDES } from "../../components/hands.js";
import { download } from "../../lib/api.js";
import {
  ask,
  button,
  complaintLine,
  field,
  figures,
  fill,
  form,
  h,
  latest,
  panel,
  refill,
} from "../../lib/dom.js";
import { _, number, percent, sideName } from "../../lib/i18n.js";
import { signed } from "../../lib/money.js";
import { PAGE } from "./sitting.js";

/** @import { Sitting } from "./sitting.js" */

/** @param {Sitting} sitting */
export function oddsPanel(sitting) {
  const [content, complaint] = [h("div"), complaintLine()];
  const show = latest((/** @type {Odds} */ odds) => {
    const unseen = odds.counts.reduce((total, count) => total + count);
    const rows = Object.values(odds.bets).map((bet) => [
      bet.title,
      percent(bet.hit_rate),
      percent(bet.house_edge),
    ]);
    const values = odds.counts.map((count, value) =>
      h("div", {}, h("dt", {}, value), h("dd", {}, count)),
    );
    fill(
      content,
      h(
        "p",
        { class: "small" },
        _("Exact, for the {count} cards that you have not seen.", { count: number(unseen) }),
      ),
      figures([_("Bet"), _("Chance to win"), _("House edge")], rows),
      h("h3", {}, _("Unseen cards by value")),
      h("dl", { class: "counts" }, values),
    );
  }, complaint);
  return {
    element: panel(_("Odds of the next coup"), "odds", content, complaint),
    show: (/** @type {Shoe} */ shoe) =>
      show(sitting.call("GET", `/shoes/${shoe.number}/odds?coups=${shoe.coups}`)),
  };
}

/**
 * @param {Sitting} sitting
 * @param {(serial: number) => unknown} replay
 */
export function historyPanel(sitting, replay) {
  const content = h("div");
  let newest = 0;

  /** @param {PastCoup} coup */
  function row(coup) {
    const winner = coup.winner ?? "tie";
    const cards = SIDES.map((side) => coup[side].cards.map(cardFace).join(" ")).join(" · ");
    const result = `${sideName(winner)} ${[coup.player.total, coup.banker.total].sort().reverse().join("–")}`;
    const label = _("Replay shoe {shoe}, coup {coup}", { shoe: coup.shoe, coup: coup.number });
    return [
      `${coup.shoe}·${coup.number}`,
      [h("b", { class: winner }, result), h("span", { class: "small" }, cards)],
      coup.bets.length ? signed(coup.net) : "–",
      button(_("Replay"), () => replay(coup.serial), {
        class: "button slim",
        "aria-label": label,
        "data-key": `replay-${coup.serial}`,
      }),
    ];
  }

  /** @type {(coups: PastCoup[]) => void} */
  function list(coups) {
    if (!coups.length)
      return refill(
        content,
        h(
          "p",
          { class: "small" },
          _("No coups yet. They will be listed here, to replay or download."),
        ),
      );
    const top = coups[0].serial;
    const turn = (
      /** @type {string} */ label,
      /** @type {number} */ until,
      /** @type {boolean} */ possible,
    ) =>
      button(
        label,
        async () =>
          possible &&
          list((await sitting.call("GET", `/coups?limit=${PAGE}&until=${until}`)).coups),
        {
          "aria-disabled": !possible,
          "data-key": label,
        },
      );
    const save = () => download("/table/history.csv", sitting.token, "baccarat-history.csv");
    return refill(
      content,
      figures([_("Coup"), _("Result"), _("Net"), _("Replay")], coups.map(row)),
      h(
        "div",
        { class: "row" },
        newest > PAGE && [
          turn(_("Newer"), Math.min(top + PAGE, newest), top < newest),
          turn(_("Older"), top - PAGE, top > PAGE),
        ],
        button(_("Download history"), save, { "data-key": "download" }),
      ),
    );
  }
  return {
    element: panel(_("Past coups"), "history", content),
    /** @param {PastCoup[]} coups */
    show(coups) {
      newest = coups[0]?.serial ?? 0;
      list(coups);
    },
  };
}

/** @param {Sitting} sitting */
export function shoePanel(sitting) {
  const content = h("div");

  /** @param {number} ended */
  function records(ended) {
    const chosen = h("input", {
      type: "number",
      min: 1,
      max: ended,
      value: ended,
      required: true,
      "data-key": "shoe",
      oninput: () => tell(),
    });
    const command = h("code", { class: "hash" });
    const tell = () => {
      const noted = sitting.noted[chosen.value];
      fill(command, `baccarat verify shoe-${chosen.value}.json`, noted && ` --commitment ${noted}`);
    };
    tell();
    const save = () =>
      download(
        `/table/shoes/${chosen.valueAsNumber}/record`,
        sitting.token,
        `shoe-${chosen.value}.json`,
      );
    return [
      h("h3", {}, _("Check an ended shoe")),
      form(
        save,
        { class: "row" },
        field(_("Shoe"), chosen),
        h("button", { class: "button", "data-key": "record" }, _("Download record")),
      ),
      h("p", {}, command),
    ];
  }

  const end = () => {
    const warning = h(
      "p",
      {},
      _(
        "Its secret is revealed, so that you can check it, and a new shoe is sealed. The roads start again.",
      ),
    );
    if (sitting.phase === "betting")
      ask(_("End this shoe now?"), [warning], _("End the shoe"), () => sitting.endShoe());
  };
  const ending = button(_("End this shoe and reveal its secret"), end);
  return {
    element: panel(_("The checkable shoe"), "shoe", content),
    showPhase: () => (ending.ariaDisabled = String(sitting.phase !== "betting")),
    /** @param {Shoe} shoe */
    show(shoe) {
      const ended = shoe.ended_by ? shoe.number : shoe.number - 1;
      const fact = (
        /** @type {string} */ name,
        /** @type {string | null} */ value,
        waiting = "",
      ) => [
        h("dt", {}, name),
        h("dd", {}, value === null ? waiting : h("code", { class: "hash" }, value)),
      ];
      refill(
        content,
        h(
          "dl",
          { class: "facts" },
          fact(_("Commitment of shoe {number}", { number: shoe.number }), shoe.commitment),
          fact(_("Your seed"), shoe.seed, _("Not given yet.")),
          fact(_("The server's secret"), shoe.secret, _("Hidden until the shoe ends.")),
        ),
        h(
          "p",
          { class: "small" },
          _(
            "The commitment was fixed before you gave your seed. Once the secret is out, it proves that no card was changed.",
          ),
        ),
        shoe.seed !== null && !shoe.ended_by && ending,
        ended > 0 && records(ended),
      );
    },
  };
}
