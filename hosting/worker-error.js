/**
 * A known reason why the worker cannot do a job. The page's lib/engine.js has a message for each
 * `kind`.
 */
export class WorkerError extends Error {
  constructor(kind, detail = "") {
    super(detail);
    this.kind = kind;
  }
}
