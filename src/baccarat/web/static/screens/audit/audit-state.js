// The state and actions of the Audit screen: the history file, its settings, and the server's
// report or question.
//
// A "reading" says how to understand a file: the role of each column, and the meaning of the file's
// own words, which are called "codes". A "mapping" is a reading, or a part of one, in the form that
// the server takes. It comes from a TOML file, or from the user's "answer" on this screen.

import { announce } from "../../lib/announcer.js";
import { RequestError } from "../../lib/api.js";
import { _, language } from "../../lib/i18n.js";
import { changed } from "../../lib/state.js";
import { UserError } from "../../lib/user-errors.js";
import { isAttachment, readAttachment, readHistory, upload } from "./upload.js";

/** @import { Attachment } from "./upload.js" */

/**
 * The user's settings for one file. `answer` is the reading that they last confirmed, as a list of
 * mappings in JSON, where a later one overrides an earlier one. It is used in place of any mapping
 * file.
 * @typedef {Record<"table" | "codes" | "encoding" | "sheet", string> & { answer: string[] }} Settings
 */
/**
 * Choices that the user has made in the reading form, but has not sent yet.
 * @typedef {object} Draft
 * @property {string} headings Identifies the sheet and the columns that the positions refer to.
 * @property {Map<number, { role: string, label: string }>} roles The chosen roles, by column
 *   position.
 * @property {Map<string, string>} meanings The chosen meanings, by word.
 * @property {string | null} noCard The words for "no card", if they were typed.
 */

/** The server accepts no more bet files than this. */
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

/**
 * The state lives in the module, so that a check goes on while the language or the screen changes.
 */
const audit = {
  rules: /** @type {Api.Rules | null} */ (null),
  file: /** @type {File | null} */ (null),
  content: /** @type {Blob | null} */ (null),
  /**
   * Whether the file has changed on disk. The browser will not read it until it is chosen again.
   */
  stale: false,
  settings: noSettings(),
  /** The previous file's settings. They are applied only if the user asks for them. */
  earlier: /** @type {{ name: string, settings: Settings } | null} */ (null),
  /**
   * The mapping file and the bet files. They stay in use, also for the next history, until they are
   * removed.
   */
  attached: /** @type {Attachment[]} */ ([]),
  /** An answer that is being sent. It becomes `settings.answer` unless the server refuses it. */
  proposal: /** @type {string[] | null} */ (null),
  draft: noDraft(),
  unfolded: { settings: false, words: false },
  /** The number of the latest check that was asked for. Only its outcome is shown. */
  checkId: 0,
  /** The check whose outcome is shown, and the language that it is in. */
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
  // Keep unsent choices when the table, a bet or the language changes, but not when the columns do.
  if (audit.proposal || audit.draft.headings !== headings) audit.draft = noDraft(headings);
  if (audit.proposal) Object.assign(audit.settings, { answer: audit.proposal, codes: "" });
  // If only the language has changed, the outcome is not announced again.
  if (audit.answered.checkId === audit.checkId) return;
  audit.unfolded.words = Boolean(outcome.question);
  announce(outcome.report?.audit.message ?? outcome.question?.message ?? "");
}

/** @param {UserError} error */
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
  // After a refused answer, keep the question on screen so that the user can try another.
  if (audit.proposal && !audit.stale) return;
  Object.assign(audit, { report: null, question: null });
  audit.unfolded.settings ||= hasSettings(audit.settings) && !audit.stale;
}

/** Return the query parameters of the next request, each as a list of values. */
function parameters() {
  const { settings, proposal, attached } = audit;
  const texts = (/** @type {Attachment["kind"]} */ kind) =>
    attached.filter((file) => file.kind === kind).map(({ text }) => text);
  return {
    table: [settings.table],
    // An answer already includes the codes that were typed before it.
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
    if (!(error instanceof UserError)) throw error;
    if (checkId === audit.checkId) showError(error);
  }
  if (checkId === audit.checkId) Object.assign(audit, { answered: asked, proposal: null });
}

/**
 * Check the file until the outcome matches the latest settings and language. Requests are sent one
 * after another, because the server runs only one audit at a time.
 */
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

/**
 * Read the file from disk again and check it.
 * @param {string[] | null} [proposal] An answer to try.
 */
export function check(proposal = null) {
  Object.assign(audit, { checkId: audit.checkId + 1, content: null, errorMessage: "", proposal });
  if (!proposal) Object.assign(audit, { report: null, question: null });
  return checkUntilCurrent();
}

/**
 * Check the file with this reading, in place of all earlier answers.
 * @param {object[]} mappings
 */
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

/** Clear the settings, and keep them in `earlier` so that the user can ask for them back. */
function setSettingsAside() {
  const { file, settings } = audit;
  if (file && hasSettings(settings)) audit.earlier = { name: file.name, settings };
  Object.assign(audit, { settings: noSettings(), draft: noDraft() });
}

/**
 * Accept a history, a mapping, bet files, or any of them together. If one is refused, none is used.
 * @param {File[]} files
 */
export async function takeFiles(...files) {
  const [history, ...more] = files.filter((file) => !isAttachment(file));
  const added = await Promise.all(files.filter(isAttachment).map(readAttachment));
  const mappings = added.filter(({ kind }) => kind === "mapping");
  if (more.length || mappings.length > 1)
    throw new UserError(_("Give one history at a time, with at most one mapping."));
  const replaced = (/** @type {Attachment} */ old) =>
    added.some(({ kind, name }) => kind === old.kind && (kind === "mapping" || name === old.name));
  /**
   * The mapping file and bet files. They stay in use for later histories until they are removed.
   */
  const attached = [...audit.attached.filter((old) => !replaced(old)), ...added];
  if (attached.filter(({ kind }) => kind === "bet").length > MAX_BET_FILES)
    throw new UserError(
      _("At most {most} bet files can be in use at once.", { most: MAX_BET_FILES }),
    );

  const { table } = audit.settings;
  // An edited file that is chosen again counts as the same file, and keeps its settings.
  const another = history && audit.file && !(audit.stale && audit.file.name === history.name);
  if (another) setSettingsAside();
  else if (mappings.length) {
    // A new mapping replaces the settings, except for the table, which a mapping does not name.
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
  // The check is not awaited, so that the screen can appear and say that it is checking.
  checkUntilCurrent();
  return audit;
}
