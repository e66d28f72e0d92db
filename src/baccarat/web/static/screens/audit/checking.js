// The state of an audit: a history file, hints on how to read it, and the server's report.

import { announce } from "../../lib/announcer.js";
import { api } from "../../lib/api.js";
import { _, number } from "../../lib/i18n.js";
import { inquire, newInquiry } from "../../lib/inquiry.js";
import { Mistake } from "../../lib/mistakes.js";
import { changed } from "../../lib/state.js";

/** @import { Inquiry } from "../../lib/inquiry.js" */

/** @typedef {Record<"table" | "columns" | "codes" | "encoding" | "sheet", string>} Hints */
/** @typedef {Inquiry & { hints: Hints, checking: File | null, report: Api.AuditResult | null }} Audit */

/** Checked again whenever the screen is opened. @type {{ file: File | null, hints: Hints }} */
const last = { file: null, hints: { table: "", columns: "", codes: "", encoding: "", sheet: "" } };

/** @param {File} file */
export function takeFile(file) {
  last.file = file;
}

/** @param {Api.Rules} rules */
export function largestFile({ limits }) {
  return { megabytes: number(limits.upload_bytes / 1e6) };
}

/**
 * @param {File} file
 * @param {Hints} hints
 * @param {Api.Rules} rules
 * @returns {Promise<Api.AuditResult>}
 */
async function upload(file, hints, rules) {
  if (file.size > rules.limits.upload_bytes) {
    throw new Mistake(
      _(
        "The file is over {megabytes} MB. The command baccarat audit takes larger ones.",
        largestFile(rules),
      ),
    );
  }
  const query = new URLSearchParams({ name: file.name, table: hints.table });
  const lists = {
    column: hints.columns.split(";"),
    code: hints.codes.split(/[,;]/),
    encoding: [hints.encoding],
    sheet: [hints.sheet],
  };
  for (const [key, parts] of Object.entries(lists)) {
    for (const part of parts) if (part.trim()) query.append(key, part.trim());
  }
  return api("POST", `/audit?${query}`, file);
}

/**
 * @param {Audit} audit
 * @param {Api.Rules} rules
 */
export async function checkFile(audit, rules) {
  last.hints = { ...audit.hints };
  if (!last.file) return;
  Object.assign(audit, { checking: last.file, report: null, complaint: "" });
  changed(audit);
  await inquire(audit, upload(last.file, audit.hints, rules), (report) => {
    audit.report = report;
    announce(String(report.audit.message));
  });
}

/** @param {Visit} visit */
export async function openAudit({ rules }) {
  const hints = { ...last.hints, table: last.hints.table || rules.tables[0].name };
  /** @type {Audit} */
  const audit = { ...newInquiry(), hints, checking: null, report: null };
  // Not awaited: the screen says that it is checking.
  checkFile(audit, rules);
  return audit;
}
