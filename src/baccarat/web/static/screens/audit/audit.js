// The Audit screen: a dropped history file, and the report that `baccarat audit` writes for it.

import { button } from "../../components/button.js";
import { complaintLine } from "../../components/complaint.js";
import { field, form, tableField, textBoxFor } from "../../components/fields.js";
import { fill, h } from "../../lib/dom.js";
import { saveAs } from "../../lib/downloads.js";
import { _ } from "../../lib/i18n.js";
import { watch } from "../../lib/state.js";
import { checkFile, largestFile, openAudit, takeFile } from "./checking.js";

/** @import { Audit, Hints } from "./checking.js" */

/** @param {string} html */
function reportFrame(html) {
  // Without allow-scripts nothing in the report can run. The page reads only its height.
  const frame = h("iframe", {
    sandbox: "allow-same-origin",
    srcdoc: html,
    title: _("Audit report"),
    class: "report",
  });
  const fit = () =>
    (frame.style.height = `${frame.contentDocument?.documentElement.offsetHeight}px`);
  frame.addEventListener("load", () =>
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(frame),
  );
  return frame;
}

/** @param {Audit} audit */
function outcome({ checking, report, complaint }) {
  if (report) {
    const save = () => saveAs(new Blob([report.html], { type: "text/html" }), "audit-report.html");
    return [
      reportFrame(report.html),
      h("div", { class: "row" }, button(_("Download report"), save)),
    ];
  }
  if (!checking || complaint) return null;
  return h("p", { role: "status" }, _("Checking {name}…", { name: checking.name }));
}

/**
 * @param {Api.Rules} rules
 * @param {() => unknown} check
 */
function dropzone(rules, check) {
  const onchange = () => {
    if (picker.files?.[0]) takeFile(picker.files[0]);
    picker.value = "";
    return check();
  };
  const picker = h("input", { type: "file", hidden: true, onchange });
  return h(
    "div",
    { class: "felt dropzone" },
    h("p", { class: "headline" }, _("Drop a history file here")),
    button(_("Choose a file"), () => picker.click(), { class: "button primary" }),
    h(
      "p",
      {},
      _("CSV, JSON, a spreadsheet or plain results, up to {megabytes} MB.", largestFile(rules)),
    ),
    picker,
  );
}

/**
 * @param {Hints} hints
 * @param {Api.Rules} rules
 * @param {() => unknown} check
 */
function hintsPanel(hints, rules, check) {
  const table = tableField(rules, hints.table, ({ name }) => {
    hints.table = name;
    return check();
  });
  return h(
    "details",
    {
      class: "panel",
      open: Boolean(hints.columns || hints.codes || hints.encoding || hints.sheet),
    },
    h("summary", {}, _("Table rules and how to read the file")),
    form(
      check,
      { class: "row grow" },
      table,
      field(
        _("Columns"),
        textBoxFor(hints, "columns", { placeholder: "winner=Result; shoe=Game" }),
      ),
      field(_("Winner codes"), textBoxFor(hints, "codes", { placeholder: "0=P,1=B,2=T" })),
      field(_("Encoding"), textBoxFor(hints, "encoding", { placeholder: "cp1252" })),
      field(_("Sheet"), textBoxFor(hints, "sheet")),
      h("button", { class: "button" }, _("Check again")),
    ),
  );
}

/**
 * @param {Audit} audit
 * @param {Visit} visit
 */
function view(audit, { rules }) {
  const [result, complaint] = [h("div", { class: "result" }), complaintLine()];
  watch(audit, () => {
    fill(complaint, audit.complaint);
    fill(result, outcome(audit));
  });
  const check = () => checkFile(audit, rules);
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
    dropzone(rules, check),
    hintsPanel(audit.hints, rules, check),
    complaint,
    result,
  );
}

export const auditScreen = { open: openAudit, view };
