// The messages that say what became of a change to the table, such as a deal, when the server
// refused it or its answer was lost.

import { _ } from "../../lib/i18n.js";

/** @import { Change } from "./table-state.js" */

/** @param {Change} change */
export function outcomeMessage({ kind, made }) {
  const words = {
    deal: {
      unknown: _("It is not yet known whether the coup was dealt."),
      made: _("The coup was dealt, and will be shown when the server answers."),
      unmade: _("Nothing was dealt here, and no stake was taken."),
    },
    "top-up": {
      unknown: _("It is not yet known whether the play money was added."),
      made: _("The play money was added."),
      unmade: _("No play money was added."),
    },
    seed: {
      unknown: _("It is not yet known whether your seed was taken."),
      made: _("The shoe was shuffled with your seed."),
      unmade: _("Your seed was not taken."),
    },
    end: {
      unknown: _("It is not yet known whether the shoe was ended."),
      made: _("The shoe was ended."),
      unmade: _("No shoe was ended here."),
    },
  }[kind];
  return made === null ? words.unknown : made ? words.made : words.unmade;
}

export function tableGoneMessage() {
  return _("This table is no longer here. It may have been deleted in another tab.");
}
