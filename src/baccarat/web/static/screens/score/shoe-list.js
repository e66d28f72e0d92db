// The "All shoes" screen, which lists this browser's scorecards. Each can be opened or deleted, and all
// can be downloaded as one history.

import { button } from "../../components/button.js";
import { askToConfirm } from "../../components/dialog.js";
import { api, hasCode, send } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { saveAs } from "../../lib/downloads.js";
import { _, number } from "../../lib/i18n.js";
import { forgetScorecard, myScorecards, useScorecard } from "../../lib/my-scorecards.js";
import { changed, watch } from "../../lib/state.js";
import { shoeTitle, timeWords } from "./score-words.js";

/** @typedef {{ shoes: Api.ListedScorecard[] }} ShoeList The shoes are in the order they began. */

/** @returns {Promise<ShoeList>} */
async function open() {
  /** @type {Api.ScorecardList} */
  const { scorecards } = await api("POST", "/scorecards/list", { tokens: myScorecards() });
  // The list has the most recently used first. Times are in whole seconds, so reversing it before
  // the sort puts the most recently used last among shoes with the same time.
  return { shoes: scorecards.reverse().sort((a, b) => a.started.localeCompare(b.started)) };
}

/** @type {(state: ShoeList, shoe: Api.ListedScorecard) => void} */
function askToDelete(state, shoe) {
  const content = [
    h("p", { class: "shoe-name" }, h("b", {}, shoeTitle(shoe))),
    h("p", {}, _("Its coups are deleted for good.")),
  ];
  askToConfirm(_("Delete this shoe?"), content, _("Delete"), async () => {
    await api("DELETE", "/scorecard", undefined, shoe.token).catch((error) => {
      if (!hasCode(error, "unknown_token")) throw error;
    });
    forgetScorecard(shoe.token);
    changed(Object.assign(state, { shoes: state.shoes.filter((other) => other !== shoe) }));
  });
}

/** @type {(state: ShoeList, shoe: Api.ListedScorecard) => HTMLElement} */
function shoeRow(state, shoe) {
  const openShoe = () => {
    useScorecard(shoe.token);
    location.hash = "#/score";
  };
  const which = () => h("span", { class: "spoken" }, `: ${shoeTitle(shoe)}`);
  const facts = [
    _("Coups: {count}", { count: number(shoe.coups) }),
    shoe.name && timeWords(shoe.started),
  ];
  return h(
    "li",
    {},
    h(
      "p",
      { class: "shoe-name" },
      h("b", {}, shoeTitle(shoe)),
      h("span", { class: "small" }, facts.filter(Boolean).join(" · ")),
    ),
    h(
      "div",
      { class: "row" },
      button([_("Open"), which()], openShoe, { class: "button primary" }),
      button([_("Delete"), which()], () => askToDelete(state, shoe)),
    ),
  );
}

/** @param {ShoeList} state */
function view(state) {
  const saveAll = async () => {
    const tokens = state.shoes.map((shoe) => shoe.token);
    const response = await send("POST", "/scorecards/history.csv", { tokens });
    saveAs(await response.blob(), "scorecards.csv");
  };
  const save = button(_("Download all as one history"), saveAll);
  const list = h("ul", { class: "panel mine shoe-list" });
  watch(state, () => {
    fill(list, state.shoes.map((shoe) => shoeRow(state, shoe)).reverse());
    list.hidden = !state.shoes.length;
    save.hidden = !state.shoes.some((shoe) => shoe.coups);
  });
  const back = h("a", { href: "#/score", class: "button" }, _("Back to the scorecard"));
  return h(
    "div",
    { class: "page" },
    h("h1", {}, _("All shoes")),
    h("div", { class: "row" }, back, save),
    list,
  );
}

/** @type {ScreenDefinition<ShoeList, HTMLElement>} */
export const shoeListScreen = { open, view, translate: async () => {} };
