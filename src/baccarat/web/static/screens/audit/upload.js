// Reads the user's files, and sends a history to the server. An "attachment" is a TOML file that
// goes with a history: either a mapping or a bet file.

import { api, RequestError } from "../../lib/api.js";
import { _, number } from "../../lib/i18n.js";
import { UserError } from "../../lib/user-errors.js";

/** @typedef {{ kind: "mapping" | "bet", name: string, text: string }} Attachment */

/**
 * The largest attachments, in bytes. A mapping has the same limit as on the command line. The
 * server accepts a bet file of 5,000 characters, each of which can take four bytes.
 */
const LARGEST = { mapping: 100_000, bet: 20_000 };
/** Tells the two kinds of attachment apart: only a bet file has `lines`. */
const PAYLINES = /^\s*(\[\[\s*["']?lines["']?\s*\]\]|["']?lines["']?\s*=\s*\[)/m;
const BET_NAME = /^\s*["']?name["']?\s*=/m;

/**
 * Return the size limit of a history, as the placeholder value for a message.
 * @param {Api.Rules} rules
 */
export function uploadLimit({ limits }) {
  return { megabytes: number(limits.upload_bytes / 1e6) };
}

/**
 * Copy a file into memory. A browser refuses to read a file that has changed since it was chosen.
 * @param {File} file
 */
async function copyOf(file) {
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch {
    const message = _("{name} has changed or moved since you chose it. Choose it again.", {
      name: file.name,
    });
    throw new RequestError("stale", message);
  }
}

/**
 * @param {File} file
 * @param {Api.Rules} rules
 */
export async function readHistory(file, rules) {
  if (file.size <= rules.limits.upload_bytes) return copyOf(file);
  throw new UserError(
    _(
      "The file is over {megabytes} MB. The command baccarat audit takes larger ones.",
      uploadLimit(rules),
    ),
  );
}

/**
 * Return whether the file is a mapping or a bet file, and not a history.
 * @param {File} file
 */
export function isAttachment(file) {
  return file.name.toLowerCase().endsWith(".toml");
}

/**
 * @param {File} file
 * @returns {Promise<Attachment>}
 */
export async function readAttachment(file) {
  const { name, size } = file;
  const text = size <= LARGEST.mapping ? await (await copyOf(file)).text() : "";
  const kind = PAYLINES.test(text) ? "bet" : "mapping";
  if (!text.trim() || size > LARGEST[kind])
    throw new UserError(
      _("{name} is empty, or too large to be a mapping or a bet file.", { name }),
    );
  if (kind === "mapping" || BET_NAME.test(text)) return { kind, name, text };
  // A bet without a name is named after its file. The server never sees the file's name, so it is
  // added to the text here.
  const stem = name.replace(/\.toml$/i, "");
  return { kind, name, text: `name = ${JSON.stringify(stem)}\n${text}` };
}

/**
 * Audit a history, and return either the report or the server's question about the file.
 * @param {string} name
 * @param {Blob} content
 * @param {Record<string, string[]>} lists The values of each query parameter. Blank values are left
 *   out.
 * @returns {Promise<{ report: Api.AuditResult | null, question: Api.AuditQuestion | null }>}
 */
export async function upload(name, content, lists) {
  const query = new URLSearchParams({ name, name_options: "false", try_tables: "true" });
  for (const [key, parts] of Object.entries(lists)) {
    for (const part of parts) if (part.trim()) query.append(key, part.trim());
  }
  try {
    return { report: await api("POST", `/audit?${query}`, content), question: null };
  } catch (error) {
    const question = error instanceof RequestError && error.details.question;
    if (!question) throw error;
    return { report: null, question };
  }
}
