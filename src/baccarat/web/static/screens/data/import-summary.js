// Tells the user what an import added, updated and found to be here already.

import { h } from "../../lib/dom.js";
import { _, number } from "../../lib/i18n.js";

/**
 * Return the sentence of each line whose count is not zero.
 * @param {[number, (count: string) => string][]} lines
 */
const counted = (lines) => lines.flatMap(([count, say]) => (count ? [say(number(count))] : []));

/** @param {Api.Imported} imported */
function outcomeLines({ tables, scorecards, learners, answers, exams }) {
  const tablesThat = (/** @type {string} */ outcome) =>
    tables.filter((table) => table.outcome === outcome).length;
  const scorecardsThat = (/** @type {string} */ outcome) =>
    scorecards.filter((scorecard) => scorecard.outcome === outcome).length;
  return counted([
    [tablesThat("added"), (count) => _("Tables added: {count}.", { count })],
    [tablesThat("continued"), (count) => _("Tables brought up to date: {count}.", { count })],
    [
      tablesThat("copied"),
      (count) =>
        _("Tables added as copies, because play went on differently here: {count}.", { count }),
    ],
    [tablesThat("already_here"), (count) => _("Tables already here: {count}.", { count })],
    [scorecardsThat("added"), (count) => _("Scorecards added: {count}.", { count })],
    [
      scorecardsThat("continued"),
      (count) => _("Scorecards brought up to date: {count}.", { count }),
    ],
    [
      scorecardsThat("copied"),
      (count) =>
        _("Scorecards added as copies, because they went on differently here: {count}.", { count }),
    ],
    [scorecardsThat("already_here"), (count) => _("Scorecards already here: {count}.", { count })],
    [learners, (count) => _("Learners in the file: {count}.", { count })],
    [answers.added, (count) => _("Answers added: {count}.", { count })],
    [
      answers.perhaps_twice,
      (count) =>
        _(
          "Up to {count} of them may now count twice. An older release kept only totals, which do not show whether they include the same answers.",
          { count },
        ),
    ],
    [answers.already_here, (count) => _("Answers already here: {count}.", { count })],
    [exams.added, (count) => _("Exams added: {count}.", { count })],
    [exams.continued, (count) => _("Exams brought up to date: {count}.", { count })],
    [
      exams.copied,
      (count) =>
        _("Exams added as copies, because they went on differently here: {count}.", { count }),
    ],
    [exams.already_here, (count) => _("Exams already here: {count}.", { count })],
  ]);
}

/** @param {Api.Imported} imported */
export function importSummary(imported) {
  return [
    h("p", {}, h("b", {}, _("The file is imported."))),
    h(
      "ul",
      {},
      outcomeLines(imported).map((line) => h("li", {}, line)),
    ),
    imported.tables.length > 0 && h("p", {}, h("a", { href: "#/tables" }, _("Your tables"))),
    imported.scorecards.length > 0 && h("p", {}, h("a", { href: "#/shoes" }, _("Your scorecards"))),
  ];
}
