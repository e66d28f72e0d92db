// The Lab screen: a bet of one's own, the edges in a shoe, and the risk of an evening.

import { button } from "../../components/button.js";
import { field, select, tableField } from "../../components/fields.js";
import { showLink } from "../../components/link-dialog.js";
import { notify } from "../../components/notice.js";
import { tabs } from "../../components/tabs.js";
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { newInquiry } from "../../lib/inquiry.js";
import { reporting } from "../../lib/mistakes.js";
import { watch } from "../../lib/state.js";
import { address, finished, keep, menuFaults, refresh } from "./bench.js";
import { betTool } from "./bet.js";
import { catalogueFile } from "./designing.js";
import { eveningTool } from "./evening.js";
import { shoeTool } from "./shoe.js";
import { lastWork, newWork, unpacked, unwrittenMenus } from "./work.js";

/** @import { Bench } from "./bench.js" */

const FIRST_BET = "lucky-6";

function tools() {
  return [
    { tab: "bet", title: _("Your bet"), heading: _("Build a bet"), tool: betTool },
    { tab: "shoe", title: _("Shoe"), heading: _("The edges in a shoe"), tool: shoeTool },
    {
      tab: "evening",
      title: _("Evening"),
      heading: _("The risk of an evening"),
      tool: eveningTool,
    },
  ];
}

/**
 * @param {Visit} visit
 * @returns {Promise<Bench>}
 */
async function open({ rules, path: [, wanted, carried], signal }) {
  const { tab, tool } = tools().find((one) => one.tab === wanted) ?? tools()[0];
  const menus = await api("GET", "/lab/menus");
  const sent = unpacked(carried ?? "", rules, menus.most);
  if (carried && !sent) notify(_("This link is damaged, so its work could not be opened."));
  const work =
    sent ??
    unpacked(lastWork(), rules, menus.most) ??
    newWork(rules, await catalogueFile(FIRST_BET));
  const draft = unwrittenMenus(work);
  /** @type {Bench} */
  const bench = {
    ...newInquiry(),
    ...{ tab, tool, work, menus, signal, answer: null, stale: false, asking: null },
    ...{ suit: "", every: false },
    ...{ draft, draftText: "", faults: [], ahead: draft ? "menus" : "file", retry: 0 },
  };
  if (!signal.aborted) history.replaceState(null, "", address(bench));
  return bench;
}

/** @param {Bench} bench */
async function translate(bench) {
  bench.menus = await api("GET", "/lab/menus");
  // Writing the menus again words their faults in the new language.
  if (menuFaults(bench).length) bench.ahead = "menus";
}

/** @param {Bench} bench */
async function share(bench) {
  await finished(bench);
  keep(bench);
  showLink(
    _("Link to this work"),
    _("The link holds the bet, the cards and the stakes, as they are now."),
    new URL(address(bench), location.href).href,
  );
}

/**
 * @param {Bench} bench
 * @param {Api.Rules} rules
 */
function settings(bench, rules) {
  const { work, menus } = bench;
  const counts = Array.from({ length: menus.most.decks }, (_none, i) => String(i + 1));
  const onchange = () => {
    work.decks = Number(decks.value);
    return refresh(bench);
  };
  /** @type {HTMLSelectElement} */
  const decks = select(
    counts.map((n) => [n, n]),
    String(work.decks),
    { onchange },
  );
  const table = tableField(rules, work.table, (chosen) => {
    work.table = chosen.name;
    decks.value = String(chosen.decks);
    return onchange();
  });
  const link = button(_("Link"), () => share(bench));
  return h("div", { class: "row" }, table, field(_("Decks"), decks), link);
}

/**
 * @param {Bench} bench
 * @param {Visit} visit
 */
function view(bench, { rules, signal }) {
  bench.signal = signal;
  const all = tools().map((one) => ({ ...one, link: `lab/${one.tab}` }));
  const current = all.findIndex(({ tab }) => tab === bench.tab);
  const links = tabs(_("Tools"), all, current);
  for (const link of links.querySelectorAll("a"))
    link.addEventListener("click", async (event) => {
      if (bench.ahead !== "menus") return;
      event.preventDefault();
      await bench.asking;
      location.hash = link.hash;
    });
  const { element, show } = bench.tool.view(bench, rules);
  const page = h(
    "div",
    { class: "page lab" },
    links,
    h("div", { class: "lab-head" }, h("h1", {}, all[current].heading), settings(bench, rules)),
    element,
  );
  watch(bench, () => {
    page.dataset.busy = String(Boolean(bench.asking));
    show();
  });
  // The screen does not wait for its figures, which may take seconds.
  reporting(refresh)(bench);
  return page;
}

export const labScreen = { open, view, translate };
