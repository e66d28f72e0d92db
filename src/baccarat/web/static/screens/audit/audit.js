// The Audit screen: a dropped history file, and the report that `baccarat audit` writes for it.

import { button } from "../../components/button.js";
import { complaintLine, latest } from "../../components/complaint.js";
import { field, form, select, textBox } from "../../components/fields.js";
import { announce } from "../../lib/announcer.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { saveAs } from "../../lib/downloads.js";
import { _, number } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";

/** Kept when the screen is drawn again, as it is for another language. */
const job = {
  file: /** @type {File | null} */ (null),
  table: "",
  columns: "",
  codes: "",
  encoding: "",
  sheet: "",
};

/** @param {File} file */
export function takeFile(file) {
  job.file = file;
}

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

/** @param {Visit} visit */
export async function auditScreen({ rules }) {
  const [result, complaint] = [h("div", { class: "result" }), complaintLine()];
  const megabytes = number(rules.limits.upload_bytes / 1e6);
  const show = latest((/** @type {Api.AuditResult} */ { html, audit }) => {
    const save = button(_("Download report"), () =>
      saveAs(new Blob([html], { type: "text/html" }), "audit-report.html"),
    );
    fill(result, reportFrame(html), h("div", { class: "row" }, save));
    announce(String(audit.message));
  }, complaint);

  /** @param {File} file */
  async function request(file) {
    if (file.size > rules.limits.upload_bytes) {
      throw new Mistake(
        _("The file is over {megabytes} MB. The command baccarat audit takes larger ones.", {
          megabytes,
        }),
      );
    }
    const query = new URLSearchParams({ name: file.name, table: table.value });
    const lists = {
      column: job.columns.split(";"),
      code: job.codes.split(/[,;]/),
      encoding: [job.encoding],
      sheet: [job.sheet],
    };
    for (const [key, parts] of Object.entries(lists)) {
      for (const part of parts) if (part.trim()) query.append(key, part.trim());
    }
    return api("POST", `/audit?${query}`, file);
  }

  async function check() {
    Object.assign(job, {
      table: table.value,
      columns: columns.value,
      codes: codes.value,
      encoding: encoding.value,
      sheet: sheet.value,
    });
    if (!job.file) return;
    const working = h("p", { role: "status" }, _("Checking {name}…", { name: job.file.name }));
    fill(complaint);
    fill(result, working);
    await show(request(job.file));
    working.remove();
  }

  const choose = () => {
    job.file = picker.files?.[0] ?? job.file;
    picker.value = "";
    return check();
  };
  const picker = h("input", { type: "file", hidden: true, onchange: choose });
  const table = select(
    rules.tables.map(({ name, title }) => [name, title]),
    job.table,
    { onchange: check },
  );
  const columns = textBox({ value: job.columns, placeholder: "winner=Result; shoe=Game" });
  const codes = textBox({ value: job.codes, placeholder: "0=P,1=B,2=T" });
  const encoding = textBox({ value: job.encoding, placeholder: "cp1252" });
  const sheet = textBox({ value: job.sheet });
  const hints = form(
    check,
    { class: "row grow" },
    field(_("Table"), table),
    field(_("Columns"), columns),
    field(_("Winner codes"), codes),
    field(_("Encoding"), encoding),
    field(_("Sheet"), sheet),
    h("button", { class: "button" }, _("Check again")),
  );

  check();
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
    h(
      "div",
      { class: "felt dropzone" },
      h("p", { class: "headline" }, _("Drop a history file here")),
      button(_("Choose a file"), () => picker.click(), { class: "button primary" }),
      h(
        "p",
        {},
        _("CSV, JSON, a spreadsheet or plain results, up to {megabytes} MB.", { megabytes }),
      ),
      picker,
    ),
    h(
      "details",
      { class: "panel", open: Boolean(job.columns || job.codes || job.encoding || job.sheet) },
      h("summary", {}, _("Table rules and how to read the file")),
      hints,
    ),
    complaint,
    result,
  );
}
