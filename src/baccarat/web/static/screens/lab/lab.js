// The Lab screen. Its three tools build a bet, price every bet in a part-dealt shoe, and chart the
// risk of an evening. Start with lab-state.js to understand the state.

import { button } from "../../components/button.js";
import { showLink } from "../../components/link-dialog.js";
import { notify } from "../../components/notice.js";
import { tabs } from "../../components/tabs.js";
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { newRequestState } from "../../lib/request-state.js";
import { watch } from "../../lib/state.js";
import { reportingErrors } from "../../lib/user-errors.js";
import { catalogueFile } from "./bet-actions.js";
import { betTool } from "./bet.js";
import {
  address,
  menuFaults,
  refresh,
  requireFinishedBet,
  saveWorkAndAddress,
} from "./lab-state.js";
import { riskTool } from "./risk.js";
import { shoeTool } from "./shoe.js";
import { tableChoice } from "./table-choice.js";
import { decodeWork, lastWork, newWork, unwrittenMenus } from "./work.js";

/** @import { LabState } from "./lab-state.js" */

const FIRST_BET = "lucky-6";

function tools() {
  return [
    { tab: "bet", title: _("Your bet"), heading: _("Build a bet"), tool: betTool },
    { tab: "shoe", title: _("Shoe"), heading: _("The edges in a shoe"), tool: shoeTool },
    {
      tab: "evening",
      title: _("Evening"),
      heading: _("The risk of an evening"),
      tool: riskTool,
    },
  ];
}

/**
 * Open the work that the address carries, or else this tab's last work, or else a first example.
 * @param {Visit} visit
 * @returns {Promise<LabState>}
 */
async function open({ rules, path: [, wanted, encoded], signal }) {
  const { tab, tool } = tools().find((one) => one.tab === wanted) ?? tools()[0];
  const menus = await api("GET", "/lab/menus");
  const fromLink = decodeWork(encoded ?? "", rules, menus.most);
  if (encoded && !fromLink) notify(_("This link is damaged, so its work could not be opened."));
  const work =
    fromLink ??
    decodeWork(lastWork(), rules, menus.most) ??
    newWork(rules, await catalogueFile(FIRST_BET));
  const draft = unwrittenMenus(work);
  /** @type {LabState} */
  const lab = {
    ...newRequestState(),
    ...{ tab, tool, work, menus, signal, answer: null, stale: false, refreshing: null },
    ...{ table: null, tableAsked: "", tableError: "", suit: "", every: false },
    ...{ draft, draftText: "", faults: [], pendingEdit: draft ? "menus" : "file", retry: 0 },
  };
  if (!signal.aborted) history.replaceState(null, "", address(lab));
  return lab;
}

/** @param {LabState} lab */
async function translate(lab) {
  lab.menus = await api("GET", "/lab/menus");
  lab.tableAsked = "";
  // Convert the draft again, so that its faults come back in the new language.
  if (menuFaults(lab).length) lab.pendingEdit = "menus";
}

/** @param {LabState} lab */
async function share(lab) {
  await requireFinishedBet(lab);
  saveWorkAndAddress(lab);
  showLink(
    _("Link to this work"),
    _("The link holds the bet, the cards and the stakes, as they are now."),
    new URL(address(lab), location.href).href,
  );
}

/**
 * @param {LabState} lab
 * @param {Visit} visit
 */
function view(lab, { rules, signal }) {
  lab.signal = signal;
  const all = tools().map((one) => ({ ...one, link: `lab/${one.tab}` }));
  const current = all.findIndex(({ tab }) => tab === lab.tab);
  const links = tabs(_("Tools"), all, current);
  // Let an edit in the menus reach the work before another tool opens it.
  for (const link of links.querySelectorAll("a"))
    link.addEventListener("click", async (event) => {
      if (lab.pendingEdit !== "menus") return;
      event.preventDefault();
      await lab.refreshing;
      location.hash = link.hash;
    });
  const { element, show } = lab.tool.view(lab, rules);
  const choice = tableChoice(lab, rules);
  const settings = h(
    "div",
    { class: "row" },
    choice.fields,
    button(_("Link"), () => share(lab)),
  );
  const page = h(
    "div",
    { class: "page lab" },
    links,
    h("div", { class: "lab-head" }, h("h1", {}, all[current].heading), settings),
    choice.details,
    element,
  );
  watch(lab, () => {
    page.dataset.busy = String(Boolean(lab.refreshing));
    choice.show();
    show();
  });
  // The screen does not wait for its figures, which may take seconds.
  reportingErrors(refresh)(lab);
  return page;
}

export const labScreen = { open, view, translate };
