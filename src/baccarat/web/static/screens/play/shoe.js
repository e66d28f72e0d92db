// The shoe's commitment, and the records of ended shoes.

import { button } from "../../components/button.js";
import { ask } from "../../components/dialog.js";
import { field, form } from "../../components/fields.js";
import { panel } from "../../components/panel.js";
import { fill, h, refill } from "../../lib/dom.js";
import { download } from "../../lib/downloads.js";
import { _ } from "../../lib/i18n.js";

/** @param {import("./sitting.js").Sitting} sitting */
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
    /** @param {Api.Shoe} shoe */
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
