// Shows the roads of the current shoe, with buttons that page through earlier shoes.

import { button } from "../../components/button.js";
import { roadsView } from "../../components/roads.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { changed, whenNew } from "../../lib/state.js";
import { tableApi, visibleSnapshot } from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/** @param {TableState} state */
export function scoreboard(state) {
  const shoe = () => state.browsedShoe ?? visibleSnapshot(state).shoe;
  const turn = async (/** @type {number} */ step) => {
    const [number, latest] = [shoe().number + step, visibleSnapshot(state).shoe.number];
    if (number < 1 || number > latest) return;
    state.browsedShoe = number < latest ? await tableApi(state, "GET", `/shoes/${number}`) : null;
    changed(state);
  };
  const round = { class: "button round" };
  const earlier = button("‹", () => turn(-1), { ...round, "aria-label": _("Earlier shoe") });
  const later = button("›", () => turn(1), { ...round, "aria-label": _("Later shoe") });
  const name = h("span", { role: "status" });
  const pager = h("p", { class: "pager" }, earlier, name, later);
  const roads = roadsView(pager);
  const draw = whenNew((/** @type {Api.ShoeWithRoads} */ { number, roads: marks, run }) => {
    roads.show(marks, run);
    fill(name, _("Shoe {number}", { number }));
    pager.hidden = visibleSnapshot(state).shoe.number === 1;
    earlier.ariaDisabled = String(number === 1);
    later.ariaDisabled = String(!state.browsedShoe);
  });
  return { element: roads.element, show: () => draw(shoe()) };
}
