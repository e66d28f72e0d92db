// The panel that shows what a history looks like, and offers a sample to audit.

import { button } from "../../components/button.js";
import { panel } from "../../components/panel.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { takeFiles } from "./audit-state.js";
import { sheetTable } from "./preview.js";

/** The sample has two faults: the winner of coup 3, and Banker's third card in coup 7. */
const SAMPLE = `coup,player_cards,banker_cards,winner
1,9h Kd,4s 3c,player
2,2c 3d 5h,Qs 7d,banker
3,6s Jh,Ad 6c,player
4,4d 4h,5s 3h,tie
5,Ac 2s 4c,Kh 5d Ah,player
6,7c Qd,8s Jc,banker
7,3s 2h 8d,Ks 3d 6h,banker
8,Jd 6d,2d 2c 9s,player
9,5c Kc 2h,4c Qh 5s,banker
10,7h As,9c 7s,player
`;
const ROWS_SHOWN = 3;

export function examplePanel() {
  const [headings, ...rows] = SAMPLE.split("\n", 1 + ROWS_SHOWN).map((line) => line.split(","));
  return panel(
    _("What a history looks like"),
    "history-example",
    h(
      "p",
      {},
      _(
        "Write one coup on each row, with the cards or totals and the winner. Stakes and payouts are checked too, if they are there. The headings can be your own.",
      ),
    ),
    sheetTable(_("The first rows of the sample"), headings, rows),
    h("p", {}, _("A plain list of results, such as B P P T B, gives the roads and statistics.")),
    button(_("Try a sample with two faults"), () => takeFiles(new File([SAMPLE], "sample.csv"))),
  );
}
