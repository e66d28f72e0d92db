// Reading the user's files, and sending a history to the server.

import { api, Refusal } from "../../lib/api.js";
import { _, number } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";

/** @import { Settings } from "./checking.js" */

/** A mapping travels in the address, where a byte can take three. */
const LARGEST_MAPPING = 16_000;

/** @param {Api.Rules} rules */
export function largestFile({ limits }) {
  return { megabytes: number(limits.upload_bytes / 1e6) };
}

/**
 * A copy in memory. A browser refuses to read a file that has changed since it was chosen.
 * @param {File} file
 */
async function copyOf(file) {
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch {
    const message = _("{name} has changed or moved since you chose it. Choose it again.", {
      name: file.name,
    });
    throw new Refusal("stale", message);
  }
}

/**
 * @param {File} file
 * @param {Api.Rules} rules
 */
export async function contentOf(file, rules) {
  if (file.size <= rules.limits.upload_bytes) return copyOf(file);
  throw new Mistake(
    _(
      "The file is over {megabytes} MB. The command baccarat audit takes larger ones.",
      largestFile(rules),
    ),
  );
}

/** @param {File} file */
export async function mappingIn(file) {
  if (file.size && file.size <= LARGEST_MAPPING) return (await copyOf(file)).text();
  throw new Mistake(_("{name} is empty, or too large to be a mapping.", { name: file.name }));
}

/**
 * @param {string} name
 * @param {Blob} content
 * @param {Settings} settings
 * @returns {Promise<{ report: Api.AuditResult | null, question: Api.AuditQuestion | null }>}
 */
export async function upload(name, content, { table, codes, encoding, sheet, mappings }) {
  const query = new URLSearchParams({ name, name_options: "false", try_tables: "true" });
  const lists = {
    table: [table],
    code: codes.split(/[,;]/),
    encoding: [encoding],
    sheet: [sheet],
    mapping: mappings,
  };
  for (const [key, parts] of Object.entries(lists)) {
    for (const part of parts) if (part.trim()) query.append(key, part.trim());
  }
  try {
    return { report: await api("POST", `/audit?${query}`, content), question: null };
  } catch (error) {
    const question = error instanceof Refusal && error.details.question;
    if (!question) throw error;
    return { report: null, question };
  }
}
