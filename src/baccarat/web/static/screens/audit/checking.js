// The state of an audit: a history file, what was said of it, and the server's report or question.

import { announce } from "../../lib/announcer.js";
import { Refusal } from "../../lib/api.js";
import { language } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { changed } from "../../lib/state.js";
import { contentOf, mappingIn, upload } from "./upload.js";

/**
 * What was said of one file. A later mapping overrides an earlier one.
 * @typedef {Record<"table" | "codes" | "encoding" | "sheet", string> & { mappings: string[] }} Settings
 */
/**
 * Choices that have not been sent: roles by the column's position, and meanings by the word.
 * @typedef {{ roles: Map<number, string>, meanings: Map<string, string> }} Draft
 */

/** @returns {Settings} */
const noSettings = () => ({ table: "", codes: "", encoding: "", sheet: "", mappings: [] });
/** @returns {Draft} */
const noDraft = () => ({ roles: new Map(), meanings: new Map() });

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
  /** A mapping that joins the settings unless the server refuses it. */
  proposal: "",
  draft: noDraft(),
  unfolded: { settings: false, columns: false },
  /** Counts the checks that were asked for. Only the last one's outcome is shown. */
  wanted: 0,
  answered: { wanted: 0, language: "" },
  checking: false,
  report: /** @type {Api.AuditResult | null} */ (null),
  question: /** @type {Api.AuditQuestion | null} */ (null),
  complaint: "",
};

/** @typedef {typeof audit} Audit */

/** @param {Settings} settings */
export function anySaid({ mappings, ...texts }) {
  return mappings.length > 0 || Object.values(texts).some(Boolean);
}

/** @param {Pick<Audit, "report" | "question">} outcome */
function accept(outcome) {
  Object.assign(audit, outcome, { complaint: "" });
  if (audit.proposal) audit.settings.mappings.push(audit.proposal);
  // The same outcome in another language leaves the choices alone.
  if (audit.answered.wanted === audit.wanted) return;
  audit.draft = noDraft();
  audit.unfolded.columns = outcome.report?.audit.verdict === "partial";
  announce(outcome.report?.audit.message ?? outcome.question?.message ?? "");
}

/** @param {Mistake} mistake */
function refuse(mistake) {
  audit.complaint = mistake.message;
  audit.stale = mistake instanceof Refusal && mistake.code === "stale";
  // After a refused answer the question stays, to be answered better.
  if (audit.proposal && !audit.stale) return;
  Object.assign(audit, { report: null, question: null });
  audit.unfolded.settings ||= !audit.stale;
}

/**
 * @param {File} file
 * @param {Api.Rules} rules
 */
async function checkOnce(file, rules) {
  const { wanted, settings, proposal } = audit;
  const asked = { wanted, language };
  const mappings = [...settings.mappings, proposal].filter(Boolean);
  try {
    const content = audit.content ?? (await contentOf(file, rules));
    if (wanted === audit.wanted) audit.content = content;
    const outcome = await upload(file.name, content, { ...settings, mappings });
    if (wanted === audit.wanted) accept(outcome);
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    if (wanted === audit.wanted) refuse(error);
  }
  if (wanted === audit.wanted) Object.assign(audit, { answered: asked, proposal: "" });
}

/** The server takes one audit at a time, so the next is sent only when the last has ended. */
async function catchUp() {
  const behind = () => audit.answered.wanted < audit.wanted || audit.answered.language !== language;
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

/** Read the file anew and check it. @param {string} [proposal] */
export function check(proposal = "") {
  Object.assign(audit, { wanted: audit.wanted + 1, content: null, complaint: "", proposal });
  if (!proposal) Object.assign(audit, { report: null, question: null });
  return catchUp();
}

/** @param {Api.Audit["mapping"]} mapping */
export function answer(mapping) {
  return check(JSON.stringify(mapping));
}

/** @param {Settings} settings */
export function checkWith(settings = noSettings()) {
  Object.assign(audit, { settings, earlier: null });
  return check();
}

/** It takes the place of the answers so far. @param {File} file */
export async function loadMapping(file) {
  const text = await mappingIn(file);
  return checkWith({ ...noSettings(), table: audit.settings.table, mappings: [text] });
}

/** @param {File} file */
export function takeFile(file) {
  if (file.name.toLowerCase().endsWith(".toml")) return loadMapping(file);
  const last = audit.file;
  if (last && !(audit.stale && last.name === file.name)) {
    if (anySaid(audit.settings)) audit.earlier = { name: last.name, settings: audit.settings };
    audit.settings = noSettings();
  }
  Object.assign(audit, { file, stale: false });
  return check();
}

/** @param {Visit} visit */
export async function openAudit({ rules }) {
  audit.rules = rules;
  // Not awaited: the screen says that it is checking.
  catchUp();
  return audit;
}
