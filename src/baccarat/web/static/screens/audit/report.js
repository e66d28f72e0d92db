// Shows the audit's report, which is the one that `baccarat audit --report` writes. Above it
// are a form that shows how the file's columns were understood, and any advice on the verdict.

import { button } from "../../components/button.js";
import { panel } from "../../components/panel.js";
import { reportFrame } from "../../components/report-frame.js";
import { h } from "../../lib/dom.js";
import { saveAs } from "../../lib/downloads.js";
import { acceptDrops } from "../../lib/drops.js";
import { _, number } from "../../lib/i18n.js";
import { checkWith, takeFiles } from "./audit-state.js";
import { readingForm } from "./reading-form.js";

/** @import { Audit } from "./audit-state.js" */

/** The preview shows only this many rows, so that the verdict still fits on a small screen. */
const ROWS_SHOWN = 4;

/** @param {string} html */
function auditFrame(html) {
  const frame = reportFrame(html, _("Audit report"));
  frame.addEventListener(
    "load",
    () => frame.contentWindow && acceptDrops(frame.contentWindow, takeFiles),
  );
  return frame;
}

/**
 * Offer to check the file again by a table whose pays explain the payout faults better.
 * @param {Api.BetterTable} better
 * @param {Audit} audit
 */
function tableOffer({ name, explained, payout_faults: faults }, audit) {
  const table = audit.rules?.tables.find((rules) => rules.name === name)?.title ?? name;
  const counts = { table, explained: number(explained), faults: number(faults) };
  return h(
    "div",
    { class: "panel advice" },
    h(
      "p",
      {},
      explained === faults
        ? _("Every payout is right by the pays of the table “{table}”.", { table })
        : _(
            "The pays of the table “{table}” explain {explained} of {faults} payout faults.",
            counts,
          ),
    ),
    button(_("Check by that table"), () => checkWith({ ...audit.settings, table: name }), {
      class: "button primary",
    }),
  );
}

/**
 * Warn that a part of the file was not read.
 * @param {Api.Audit} found
 */
function leftOver({ notes }) {
  const unread = notes.filter(({ topic }) => topic === "left_over");
  return h(
    "div",
    { class: "panel advice partial" },
    h("h2", {}, _("Part of the file was not read")),
    unread.map(({ message }) => h("p", {}, message)),
  );
}

/**
 * @param {Api.AuditResult} report
 * @param {Audit} audit
 */
export function reportView(report, audit) {
  const { html, preview, mapping_file: mapping, better_table: better } = report;
  const reading = {
    preview: preview && { ...preview, rows: preview.rows.slice(0, ROWS_SHOWN) },
    mapping: report.audit.mapping,
    asked: [],
  };
  // Makes a click handler that downloads `text` as a file called `name`.
  const saving = (/** @type {string} */ text, /** @type {string} */ name) => () =>
    saveAs(new Blob([text], { type: "application/octet-stream" }), name);
  return [
    panel(
      _("How {name} was read", { name: report.audit.name }),
      "read",
      readingForm(reading, audit),
    ),
    better && tableOffer(better, audit),
    report.audit.verdict === "partial" && leftOver(report.audit),
    auditFrame(html),
    h(
      "div",
      { class: "row" },
      button(_("Download report"), saving(html, "audit-report.html")),
      button(_("Save mapping"), saving(mapping, "mapping.toml")),
    ),
  ];
}
