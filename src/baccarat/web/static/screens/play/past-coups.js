// Past coups, to replay or download.

import { button } from "../../components/button.js";
import { cardFace } from "../../components/card.js";
import { figures } from "../../components/figures.js";
import { panel } from "../../components/panel.js";
import { h, refill } from "../../lib/dom.js";
import { download } from "../../lib/downloads.js";
import { _ } from "../../lib/i18n.js";
import { signed } from "../../lib/money.js";
import { sideName, SIDES } from "../../lib/sides.js";
import { changed, whenNew } from "../../lib/state.js";
import { seenBy } from "./sitting.js";
import { COUPS_A_PAGE, fetchPastCoups } from "./sync.js";

/** @import { Sitting } from "./sitting.js" */

/**
 * @param {Api.PastCoup} coup
 * @param {(serial: number) => unknown} onReplay
 */
function coupRow(coup, onReplay) {
  const winner = coup.winner ?? "tie";
  const cards = SIDES.map((side) => coup[side].cards.map(cardFace).join(" ")).join(" · ");
  const totals = [coup.player.total, coup.banker.total].sort().reverse().join("–");
  return [
    `${coup.shoe}·${coup.number}`,
    [
      h("b", { class: winner }, `${sideName(winner)} ${totals}`),
      h("span", { class: "small" }, cards),
    ],
    coup.bets.length ? signed(coup.net) : "–",
    button(_("Replay"), () => onReplay(coup.serial), {
      class: "button slim",
      "aria-label": _("Replay shoe {shoe}, coup {coup}", { shoe: coup.shoe, coup: coup.number }),
      "data-key": `replay-${coup.serial}`,
    }),
  ];
}

/** Each new coup brings the first page back. @param {Sitting} sitting */
function onShow(sitting) {
  const [{ listed }, { serial, coups }] = [sitting, seenBy(sitting)];
  return listed?.newest === serial ? listed.coups : coups;
}

/** @param {Sitting} sitting */
function pageButtons(sitting) {
  const [top, newest] = [onShow(sitting)[0].serial, seenBy(sitting).serial];
  if (newest <= COUPS_A_PAGE) return [];
  return [
    { label: _("Newer"), until: Math.min(top + COUPS_A_PAGE, newest), possible: top < newest },
    { label: _("Older"), until: top - COUPS_A_PAGE, possible: top > COUPS_A_PAGE },
  ].map(({ label, until, possible }) => {
    const turnPage = async () => {
      if (!possible) return;
      sitting.listed = { newest, coups: await fetchPastCoups(sitting, until) };
      changed(sitting);
    };
    return button(label, turnPage, { "aria-disabled": !possible, "data-key": label });
  });
}

/**
 * @param {Sitting} sitting
 * @param {(serial: number) => unknown} onReplay
 */
function listing(sitting, onReplay) {
  if (!onShow(sitting).length) {
    return h(
      "p",
      { class: "small" },
      _("No coups yet. They will be listed here, to replay or download."),
    );
  }
  const rows = onShow(sitting).map((coup) => coupRow(coup, onReplay));
  const save = () =>
    download(
      `/table/history.csv?until=${seenBy(sitting).serial}`,
      sitting.token,
      "baccarat-history.csv",
    );
  return [
    figures([_("Coup"), _("Result"), _("Net"), _("Replay")], rows),
    h(
      "div",
      { class: "row" },
      pageButtons(sitting),
      button(_("Download history"), save, { "data-key": "download" }),
    ),
  ];
}

/**
 * @param {Sitting} sitting
 * @param {(serial: number) => unknown} onReplay
 */
export function pastCoupsPanel(sitting, onReplay) {
  const content = h("div");
  const list = whenNew(() => refill(content, listing(sitting, onReplay)));
  return {
    element: panel(_("Past coups"), "past-coups", content),
    show: () => list(onShow(sitting)),
  };
}
