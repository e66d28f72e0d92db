/** Why a request has no answer. The page's lib/engine.js has the words for each kind. */
export class WorkerError extends Error {
  constructor(kind, detail = "") {
    super(detail);
    this.kind = kind;
  }
}
