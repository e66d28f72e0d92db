// The dialog that corrects or removes a coup, inserts a missed one, or records a misdeal.

import { button } from "../../components/button.js";
import { askToConfirm } from "../../components/dialog.js";
import { field, textBoxFor } from "../../components/fields.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { sideName } from "../../lib/sides.js";
import { changed, watch } from "../../lib/state.js";
import { UserError } from "../../lib/user-errors.js";
import { extrasView } from "./extras.js";
import { noExtras, record, requireSaved } from "./score-state.js";
import { cardsText } from "./score-words.js";

/** @import { Change, Extras, ScoreState } from "./score-state.js" */

/**
 * What the dialog holds. `player` and `banker` are the hands' cards as typed.
 * @typedef {object} Draft
 * @property {Change["action"]} action
 * @property {boolean} byCards
 * @property {Winner | null} winner
 * @property {Extras} extras
 * @property {string} player
 * @property {string} banker
 * @property {boolean} misdeal
 */

/**
 * Return the fields of a draft that describe a coup, which are empty if no coup is given.
 * @param {Api.Entry} [coup]
 */
function fieldsOf(coup) {
  const { player_pair, banker_pair, player_total, banker_total } = coup ?? noExtras();
  return {
    winner: coup?.winner ?? null,
    extras: { player_pair, banker_pair, player_total, banker_total },
    player: cardsText(coup?.player_cards ?? []),
    banker: cardsText(coup?.banker_cards ?? []),
    misdeal: Boolean(coup?.misdeal),
  };
}

/**
 * @param {Draft} draft
 * @returns {Change["entry"]}
 */
function entryOf({ action, byCards, winner, extras, player, banker, misdeal }) {
  if (action === "remove") return undefined;
  if (byCards) return { player, banker, misdeal };
  if (!winner) throw new UserError(_("Choose the winner."));
  return { ...extras, winner };
}

/**
 * Build a row of buttons, of which the pressed one is the value of `draft[key]`.
 * @template {keyof Draft} Key
 * @param {Draft} draft
 * @param {Key} key
 * @param {[value: Draft[Key], label: string][]} options
 * @param {() => unknown} [afterChange]
 */
function segments(draft, key, options, afterChange) {
  const choose = (/** @type {Draft[Key]} */ value) => {
    if (draft[key] === value) return;
    draft[key] = value;
    afterChange?.();
    changed(draft);
  };
  const buttons = options.map(([value, label]) => button(label, () => choose(value)));
  return {
    element: h("div", { class: "segments" }, buttons),
    show: () =>
      options.forEach(([value], i) => (buttons[i].ariaPressed = `${draft[key] === value}`)),
  };
}

/** @param {Draft} draft */
function handFields(draft) {
  const box = (/** @type {Side} */ side) => textBoxFor(draft, side, { maxlength: 100 });
  const onchange = () => (draft.misdeal = flag.checked);
  /** @type {HTMLInputElement} */
  const flag = h("input", { type: "checkbox", checked: draft.misdeal, onchange });
  return [
    h(
      "div",
      { class: "row grow" },
      field(_("Player's cards"), box("player")),
      field(_("Banker's cards"), box("banker")),
    ),
    h("label", { class: "flag" }, flag, _("A misdeal: these cards were dealt against the rules")),
  ];
}

/**
 * Open a dialog that stores the draft when the user confirms.
 * @param {ScoreState} state
 * @param {number} coup The coup's number.
 * @param {Draft} draft
 * @param {Child[]} content
 */
function askToStore(state, coup, draft, content) {
  // The number is right only for this revision, and another tab may insert a coup meanwhile.
  const { revision } = state.scorecard;
  askToConfirm(_("Coup {number}", { number: coup }), content, _("Save"), async () => {
    await record(state, { action: draft.action, coup, entry: entryOf(draft) }, revision);
    // A change without an answer stays in the queue, and the pad (pad.js) reports it.
    if (!state.problem || state.stalled) return;
    // If the shoe has changed, saving again cannot work. The dialog closes, and the pad says why.
    if (state.scorecard.revision !== revision) return;
    const refusal = new UserError(state.problem);
    changed(Object.assign(state, { problem: "" }));
    throw refusal;
  });
}

/**
 * @param {ScoreState} state
 * @param {number} number
 */
export async function askToChangeCoup(state, number) {
  await requireSaved(state);
  const coup = state.scorecard.coups[number - 1];
  if (!coup) return;
  /** @type {Draft} */
  const draft = { action: "correct", byCards: coup.player_cards.length > 0, ...fieldsOf(coup) };
  const actions = segments(
    draft,
    "action",
    [
      ["correct", _("Correct it")],
      ["insert", _("Insert one before it")],
      ["remove", _("Remove it")],
    ],
    () => Object.assign(draft, fieldsOf(draft.action === "correct" ? coup : undefined)),
  );
  const ways = segments(draft, "byCards", [
    [false, _("By result")],
    [true, _("By cards")],
  ]);
  const winners = segments(draft, "winner", [
    ["player", sideName("player")],
    ["tie", sideName("tie")],
    ["banker", sideName("banker")],
  ]);
  const [extras, hands] = [extrasView(draft), h("div", { class: "coup-fields" })];
  const result = h("div", { class: "coup-fields" }, extras.element, winners.element);
  const removal = h("p", {}, _("The later coups move back by one. Undo brings the coup back."));
  watch(draft, () => {
    const removing = draft.action === "remove";
    for (const part of [actions, ways, winners, extras]) part.show();
    fill(hands, handFields(draft));
    [removal.hidden, ways.element.hidden] = [!removing, removing];
    [result.hidden, hands.hidden] = [removing || draft.byCards, removing || !draft.byCards];
  });
  askToStore(state, number, draft, [actions.element, ways.element, result, hands, removal]);
}

/**
 * Ask for the cards of a misdeal. It is the coup in progress if there is one. Otherwise it is the
 * last coup, because the scorecard ends a coup as soon as the rules do, and so has already ended
 * it when the dealer draws a card too many. If that coup has no cards, a new coup is added.
 * @param {ScoreState} state
 */
export async function askAboutMisdeal(state) {
  await requireSaved(state);
  const { coups, pending, frame } = state.scorecard;
  const last = pending.length || !coups.at(-1)?.player_cards.length ? undefined : coups.at(-1);
  /** @type {Draft} */
  const draft = { ...fieldsOf(last), action: last ? "correct" : "append", byCards: true };
  draft.misdeal = true;
  if (pending.length && frame)
    [draft.player, draft.banker] = [cardsText(frame.player.cards), cardsText(frame.banker.cards)];
  const advice = h("p", {}, _("Write the cards that each hand really got."));
  askToStore(state, coups.length + (last ? 0 : 1), draft, [advice, ...handFields(draft)]);
}
