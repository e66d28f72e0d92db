// The state of one table in this tab. The server settles a coup at once; the page only paces
// the cards, and holds back the balance, the roads and the odds until the last one is out.

import { newSentences } from "../../components/explanation.js";
import { announce } from "../../lib/announcer.js";
import { api, Refusal } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { money, sum, toCents, toText } from "../../lib/money.js";
import { recall, remember } from "../../lib/storage.js";

export const PAGE = 8;

/**
 * What survives a reload of this tab: the chips for coup `serial`, and how many of its cards are out.
 * @typedef {{ serial: number, shown: number, stakes: Record<string, string> }} Place
 */

/** @param {Stakes} stakes */
function asText(stakes) {
  return Object.fromEntries(Object.entries(stakes).map(([bet, cents]) => [bet, toText(cents)]));
}

/** @param {[string, string][]} entries */
function asStakes(entries) {
  return Object.fromEntries(entries.map(([bet, amount]) => [bet, toCents(amount)]));
}

export class Sitting {
  /** The coup on the felt. @type {Api.DealtCoup | null} */
  coup = null;
  shown = 0;
  replaying = false;
  /** The chips after each change, so that any change can be undone. @type {Stakes[]} */
  layouts = [{}];
  /** @type {Stakes} */
  lastStakes = {};
  /** @type {{ shoe: Api.ShoeWithRoads, history: Api.PastCoup[] } | null} */
  past = null;
  busy = false;
  turn = 0;
  onchange = () => {};

  /**
   * @param {string} token
   * @param {Api.Table} table
   */
  constructor(token, table) {
    this.token = token;
    this.table = table;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  call(method, path, body) {
    return api(method, `/table${path}`, body, this.token);
  }

  /** @returns {Place} */
  get place() {
    return recall(`place.${this.token}`, { serial: 0, shown: 0, stakes: {} }, sessionStorage);
  }

  /** @param {Partial<Place>} change */
  keep(change) {
    remember(`place.${this.token}`, { ...this.place, ...change }, sessionStorage);
  }

  /** The commitments that this browser saw before it gave a seed. @returns {Record<string, string>} */
  get noted() {
    return recall(`noted.${this.token}`, {});
  }

  get stakes() {
    return this.layouts[this.layouts.length - 1];
  }

  get frame() {
    return this.coup?.frames[this.shown - 1] ?? null;
  }

  get revealing() {
    return this.coup !== null && this.shown < this.coup.frames.length;
  }

  /** The coup whose result the rest of the page must not give away yet. */
  get hidden() {
    return this.revealing && !this.replaying ? this.coup : null;
  }

  get phase() {
    if (this.revealing) return "revealing";
    if (this.replaying) return "replayed";
    if (this.table.shoe.seed !== null) return "betting";
    return this.coup ? "ended" : "sealed";
  }

  get balance() {
    return toCents(this.table.balance) - toCents(this.hidden?.net ?? "0");
  }

  /** Take up the table where the server, and then this browser, left it. */
  async resume() {
    const { place, table } = this;
    /** @type {Api.DealtCoup | null} */
    const last = table.coups ? await this.call("GET", `/coups/${table.coups}`) : null;
    const dealtHere = last?.serial === place.serial && place.shown > 0;
    const shown = dealtHere ? place.shown : (last?.frames.length ?? 0);
    const current = last && (shown < last.frames.length || last.shoe === table.shoe.number);
    [this.coup, this.shown, this.replaying] = current ? [last, shown, false] : [null, 0, false];
    if (
      this.layouts.length === 1 &&
      place.serial > table.coups &&
      Object.keys(place.stakes).length
    ) {
      this.layouts.push(asStakes(Object.entries(place.stakes)));
    }
    await this.lookBack();
  }

  async reload() {
    this.table = await this.call("GET", "");
    await this.resume();
  }

  /** Fetch the roads and the history, as far as the player has seen them. */
  async lookBack() {
    const { coup, hidden, table } = this;
    const turn = ++this.turn;
    const [number, coups] = coup
      ? [coup.shoe, coup.number - (hidden ? 1 : 0)]
      : [table.shoe.number, table.shoe.coups];
    const [shoe, history] = await Promise.all([
      this.call("GET", `/shoes/${number}?coups=${coups}`),
      this.call("GET", `/coups?limit=${PAGE}&until=${hidden ? hidden.serial - 1 : table.coups}`),
    ]);
    if (turn !== this.turn) return;
    this.past = { shoe, history: history.coups };
    const staked = this.past.history.find((past) => past.bets.length > 0);
    if (staked) this.lastStakes = asStakes(staked.bets.map(({ bet, stake }) => [bet, stake]));
    this.onchange();
  }

  /** One change at a time. If another tab got there first, catch up with it. @param {() => Promise<void>} change */
  async act(change) {
    if (this.busy) return;
    this.busy = true;
    try {
      await change();
    } catch (error) {
      if (!(error instanceof Refusal && ["out_of_turn", "seed_needed"].includes(error.code)))
        throw error;
      this.keep({ shown: 0 });
      await this.reload();
      throw new Mistake(
        _(
          "This table has moved on in another tab. It is now up to date, and nothing was dealt here.",
        ),
      );
    } finally {
      this.busy = false;
      this.onchange();
    }
  }

  /** @param {Stakes} stakes */
  lay(stakes) {
    if (this.hidden) throw new Mistake(_("No more bets: the cards are out."));
    if (this.replaying) throw new Mistake(_("This is a replay. Go back to the table to bet."));
    if (sum(stakes) > this.balance) {
      const amounts = { staked: money(sum(stakes)), balance: money(this.balance) };
      throw new Mistake(
        _("The stakes come to {staked}, and the balance is only {balance}.", amounts),
      );
    }
    const { minimum, maximum } = this.table.rules;
    if (Object.values(stakes).some((stake) => stake > toCents(maximum))) {
      throw new Mistake(
        _("Stakes run from {low} to {high}.", { low: money(minimum), high: money(maximum) }),
      );
    }
    this.layouts.push(stakes);
    this.keepChips();
  }

  undo() {
    if (this.layouts.length === 1 || this.phase === "revealing") return;
    this.layouts.pop();
    this.keepChips();
  }

  keepChips() {
    this.keep({ serial: this.table.coups + 1, shown: 0, stakes: asText(this.stakes) });
    this.onchange();
  }

  /** @param {number} cards How many to show at first. */
  deal(cards) {
    return this.act(async () => {
      // Kept first, so that a reload during the request finds the coup with its cards still to come.
      this.keep({ serial: this.table.coups + 1, shown: 1, stakes: asText(this.stakes) });
      this.onchange();
      const coup = await this.call("PUT", `/coups/${this.table.coups + 1}`, {
        stakes: asText(this.stakes),
      });
      const table = await this.call("GET", "");
      if (table.coups !== coup.serial) throw new Refusal("out_of_turn", "");
      this.turn++;
      [this.table, this.coup, this.shown, this.layouts] = [table, coup, 0, [{}]];
      await this.reveal(cards);
    });
  }

  /** @param {number} cards */
  async reveal(cards) {
    const { coup, shown: before } = this;
    if (!coup || !this.revealing) return;
    this.shown = Math.min(before + cards, coup.frames.length);
    const sentences = newSentences(coup, before, this.shown);
    const settled = !this.replaying && !this.revealing;
    if (!this.replaying) this.keep({ serial: coup.serial, shown: this.shown, stakes: {} });
    announce(
      ...sentences,
      settled ? _("Balance {balance}.", { balance: money(this.balance) }) : "",
    );
    this.onchange();
    if (settled) await this.lookBack();
  }

  /**
   * @param {number} serial
   * @param {number} cards
   */
  replay(serial, cards) {
    if (this.hidden) throw new Mistake(_("Finish this coup first."));
    return this.act(async () => {
      [this.coup, this.shown, this.replaying] = [
        await this.call("GET", `/coups/${serial}`),
        0,
        true,
      ];
      await this.reveal(cards);
    });
  }

  /** @param {string} seed */
  shuffle(seed) {
    return this.act(async () => {
      const { number, commitment } = this.table.shoe;
      const earlier = Object.entries(this.noted).slice(-99);
      remember(`noted.${this.token}`, Object.fromEntries([...earlier, [number, commitment]]));
      await this.call("PUT", `/shoes/${number}/seed`, { seed });
      await this.reload();
    });
  }

  endShoe() {
    return this.act(async () => {
      await this.call("POST", `/shoes/${this.table.shoe.number}/end`);
      await this.reload();
    });
  }

  /** @param {bigint} cents */
  topUp(cents) {
    return this.act(async () => {
      await this.call("PUT", `/top-ups/${this.table.top_ups + 1}`, { amount: toText(cents) });
      await this.reload();
    });
  }
}
