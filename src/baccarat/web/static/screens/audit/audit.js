// The Audit screen. The user drops a hand history on it, and gets either a report or a question
// about how to read the file. Start with audit-state.js to understand the state.

import { fieldError } from "../../components/field-error.js";
import { fileButton } from "../../components/file-button.js";
import { fill, h, refill } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { watch, whenNew } from "../../lib/state.js";
import { openAudit, takeFiles } from "./audit-state.js";
import { examplePanel } from "./example.js";
import { questionPanel } from "./question.js";
import { reportView } from "./report.js";
import { attachedFiles, earlierOffer, settingsPanel } from "./settings.js";
import { uploadLimit } from "./upload.js";

/** @import { Audit } from "./audit-state.js" */

/** @param {Api.Rules} rules */
function dropzone(rules) {
  return h(
    "div",
    { class: "felt dropzone" },
    h("p", { class: "headline" }, _("Drop a history file here")),
    fileButton(_("Choose a file"), takeFiles, { class: "button primary" }, { multiple: true }),
    h(
      "p",
      {},
      _("CSV, JSON, a spreadsheet or plain results, up to {megabytes} MB.", uploadLimit(rules)),
    ),
    h("p", {}, _("Its mapping and the files of your own bets can be dropped here too.")),
  );
}

/** @param {Audit} audit */
function outcome(audit) {
  if (audit.report) return reportView(audit.report, audit);
  return audit.question && questionPanel(audit.question, audit);
}

/**
 * Return whether to show the example of a history, which stays until a file has been read. It also
 * stays beside a question, because a file that is no history at all can raise one.
 * @param {Audit} audit
 */
function needsExample({ file, report, question, errorMessage, stale }) {
  return !file || Boolean(question) || (!report && !stale && Boolean(errorMessage));
}

/**
 * @param {Audit} audit
 * @param {Visit} visit
 */
function view(audit, { rules }) {
  const [settings, result] = [
    h("div", { class: "sections" }),
    h("div", { class: "sections result" }),
  ];
  const [status, errorLine] = [h("p", { role: "status" }), fieldError()];
  const example = examplePanel();
  const drawOutcome = whenNew(() => {
    const answering = result.contains(document.activeElement);
    fill(result, outcome(audit));
    if (answering) result.focus({ preventScroll: true });
    // Scroll the result to the top of the window, so that the user sees both how the file was read
    // and the verdict.
    if (result.firstChild) result.scrollIntoView();
  });
  const drawError = whenNew((/** @type {string} */ text) => {
    fill(errorLine, text);
    if (text) errorLine.scrollIntoView({ block: "nearest" });
  });
  result.tabIndex = -1;
  watch(audit, () => {
    const { checking, file } = audit;
    refill(settings, settingsPanel(audit, rules), earlierOffer(audit), attachedFiles(audit));
    example.hidden = !needsExample(audit);
    fill(status, checking && file && _("Checking {name}…", { name: file.name }));
    drawError(audit.errorMessage);
    drawOutcome(audit.report ?? audit.question);
    result.ariaBusy = String(checking);
  });
  return h(
    "div",
    { class: "page audit" },
    h("h1", {}, _("Audit a hand history")),
    h(
      "p",
      {},
      _(
        "Every draw, total, winner and payout is checked against the rules. The file does not leave this computer.",
      ),
    ),
    dropzone(rules),
    settings,
    status,
    errorLine,
    result,
    example,
  );
}

export const auditScreen = {
  open: openAudit,
  view,
  translate: (/** @type {Audit} */ _audit, /** @type {Visit} */ visit) => openAudit(visit),
};
