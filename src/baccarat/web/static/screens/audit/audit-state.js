// The state of an audit: a history file, what was said of it, and the server's report or question.

import { announce } from "../../lib/announcer.js";
import { RequestError } from "../../lib/api.js";
import { _, language } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { changed } from "../../lib/state.js";
import { isAttachment, readAttachment, readHistory, upload } from "./upload.js";

/** @import { Attachment } from "./upload.js" */

/**
 * What was said of one file. `answer` is the reading that was last confirmed: mappings, of which a
 * later one overrides an earlier. It takes the place of a mapping file.
 * @typedef {Record<"table" | "codes" | "encoding" | "sheet", string> & { answer: string[] }} Settings
 */
/**
 * Choices that have not been sent: roles by the column's position, and meanings by the word.
 * @typedef {object} Draft
 * @property {string} headings Those of the columns that the positions count.
 * @property {Map<number, { role: string, label: string }>} roles
 * @property {Map<string, string>} meanings
 * @property {string | null} noCard The words for "no card", if they were typed.
 */

/** As many as the server takes. */
const MAX_BET_FILES = 4;

/** @returns {Settings} */
const noSettings = () => ({ table: "", codes: "", encoding: "", sheet: "", answer: [] });
/** @returns {Draft} */
export const noDraft = (headings = "") => ({
  headings,
  roles: new Map(),
  meanings: new Map(),
  noCard: null,
});

/** There is one, so that a check goes on while the language or the screen changes. */
const audit = {
  rules: /** @type {Api.Rules | null} */ (null),
  file: /** @type {File | null} */ (null),
  content: /** @type {Blob | null} */ (null),
  /** The file has changed on disk, and the browser will not read it until it is chosen again. */
  stale: false,
  settings: noSettings(),
  /** The last file's, which are used only if that is asked for. */
  earlier: /** @type {{ name: string, settings: Settings } | null} */ (null),
  /** A mapping and bet files. They stay in use, also for the next history, until they are removed. */
  attached: /** @type {Attachment[]} */ ([]),
  /** An answer that joins the settings unless the server refuses it. */
  proposal: /** @type {string[] | null} */ (null),
  draft: noDraft(),
  unfolded: { settings: false, words: false },
  /** Counts the checks that were asked for. Only the last one's outcome is shown. */
  checkId: 0,
  answered: { checkId: 0, language: "" },
  checking: false,
  report: /** @type {Api.AuditResult | null} */ (null),
  question: /** @type {Api.AuditQuestion | null} */ (null),
  errorMessage: "",
};

/** @typedef {typeof audit} Audit */

/** @param {Settings} settings */
export function hasSettings({ answer, ...texts }) {
  return answer.length > 0 || Object.values(texts).some(Boolean);
}

/** @param {Pick<Audit, "report" | "question">} outcome */
function showOutcome(outcome) {
  Object.assign(audit, outcome, { errorMessage: "" });
  const { preview } = outcome.report ?? outcome.question ?? {};
  const headings = JSON.stringify([preview?.sheet, preview?.columns.map(({ name }) => name)]);
  // Unsent choices outlast another table, bet or language, but not other columns.
  if (audit.proposal || audit.draft.headings !== headings) audit.draft = noDraft(headings);
  if (audit.proposal) Object.assign(audit.settings, { answer: audit.proposal, codes: "" });
  if (audit.answered.checkId === audit.checkId) return;
  audit.unfolded.words = Boolean(outcome.question);
  announce(outcome.report?.audit.message ?? outcome.question?.message ?? "");
}

/** @param {Mistake} error */
function showError(error) {
  const { name = "", type = "" } = audit.file ?? {};
  const code = error instanceof RequestError && error.code;
  audit.errorMessage =
    code === "bad_input" && type.startsWith("image/")
      ? _(
          "{name} is a picture, and the audit cannot read pictures. Type its coups into a spreadsheet or a text file.",
          { name },
        )
      : error.message;
  audit.stale = code === "stale";
  // After a refused answer the question stays, to be answered better.
  if (audit.proposal && !audit.stale) return;
  Object.assign(audit, { report: null, question: null });
  audit.unfolded.settings ||= hasSettings(audit.settings) && !audit.stale;
}

/** The parameters of the next request. */
function parameters() {
  const { settings, proposal, attached } = audit;
  const texts = (/** @type {Attachment["kind"]} */ kind) =>
    attached.filter((file) => file.kind === kind).map(({ text }) => text);
  return {
    table: [settings.table],
    // An answer holds the codes that were typed before it.
    code: proposal ? [] : settings.codes.split(/[,;]/),
    encoding: [settings.encoding],
    sheet: [settings.sheet],
    mapping: proposal ?? (settings.answer.length ? settings.answer : texts("mapping")),
    bet: texts("bet"),
  };
}

/**
 * @param {File} file
 * @param {Api.Rules} rules
 */
async function checkOnce(file, rules) {
  const { checkId } = audit;
  const asked = { checkId, language };
  const lists = parameters();
  try {
    const content = audit.content ?? (await readHistory(file, rules));
    if (checkId === audit.checkId) audit.content = content;
    const outcome = await upload(file.name, content, lists);
    if (checkId === audit.checkId) showOutcome(outcome);
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    if (checkId === audit.checkId) showError(error);
  }
  if (checkId === audit.checkId) Object.assign(audit, { answered: asked, proposal: null });
}

/** The server takes one audit at a time, so the next is sent only when the last has ended. */
async function checkUntilCurrent() {
  const behind = () =>
    audit.answered.checkId < audit.checkId || audit.answered.language !== language;
  if (audit.checking) return changed(audit);
  try {
    while (audit.file && audit.rules && behind()) {
      audit.checking = true;
      changed(audit);
      await checkOnce(audit.file, audit.rules);
    }
  } finally {
    audit.checking = false;
    changed(audit);
  }
}

/** Read the file anew and check it. @param {string[] | null} [proposal] */
export function check(proposal = null) {
  Object.assign(audit, { checkId: audit.checkId + 1, content: null, errorMessage: "", proposal });
  if (!proposal) Object.assign(audit, { report: null, question: null });
  return checkUntilCurrent();
}

/** Say how to read the file, in place of all earlier answers. @param {object[]} mappings */
export function answer(...mappings) {
  return check(mappings.map((mapping) => JSON.stringify(mapping)));
}

/** @param {Settings} settings */
export function checkWith(settings) {
  Object.assign(audit, { settings, earlier: null });
  return check();
}

export function clearSettings() {
  audit.draft = noDraft();
  return checkWith(noSettings());
}

/** Start without settings, and keep the last file's on offer. */
function setSettingsAside() {
  const { file, settings } = audit;
  if (file && hasSettings(settings)) audit.earlier = { name: file.name, settings };
  Object.assign(audit, { settings: noSettings(), draft: noDraft() });
}

/**
 * Take a history, a mapping, bet files, or any of them together. If one is refused, none is taken.
 * @param {File[]} files
 */
export async function takeFiles(...files) {
  const [history, ...more] = files.filter((file) => !isAttachment(file));
  const added = await Promise.all(files.filter(isAttachment).map(readAttachment));
  const mappings = added.filter(({ kind }) => kind === "mapping");
  if (more.length || mappings.length > 1)
    throw new Mistake(_("Give one history at a time, with at most one mapping."));
  const replaced = (/** @type {Attachment} */ old) =>
    added.some(({ kind, name }) => kind === old.kind && (kind === "mapping" || name === old.name));
  const attached = [...audit.attached.filter((old) => !replaced(old)), ...added];
  if (attached.filter(({ kind }) => kind === "bet").length > MAX_BET_FILES)
    throw new Mistake(
      _("At most {most} bet files can be in use at once.", { most: MAX_BET_FILES }),
    );

  const { table } = audit.settings;
  const another = history && audit.file && !(audit.stale && audit.file.name === history.name);
  if (another) setSettingsAside();
  else if (mappings.length) {
    // A mapping says nothing of the table.
    audit.settings.table = "";
    setSettingsAside();
    audit.settings.table = table;
  }
  if (history) Object.assign(audit, { file: history, stale: false });
  audit.attached = attached;
  return check();
}

/** @param {Attachment} attachment */
export function detach(attachment) {
  audit.attached = audit.attached.filter((other) => other !== attachment);
  return check();
}

/** @param {Visit} visit */
export async function openAudit({ rules }) {
  audit.rules = rules;
  // Not awaited: the screen says that it is checking.
  checkUntilCurrent();
  return audit;
}
