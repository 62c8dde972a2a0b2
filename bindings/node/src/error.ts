// The base of all errors. generated/errors.ts has a subclass for each error code.

export type Json = Record<string, unknown>;

export interface ErrorDetails {
  code?: string;
  hint?: string;
  retrySafe?: boolean;
  result?: Json;
}

/** A command failed. The message is what the command line would have printed. */
export class DeskhandError extends Error {
  readonly code: string;
  readonly hint: string;
  /** False if something may have reached the program. */
  readonly retrySafe: boolean;
  /** The whole JSON of the reply, with any `candidates`, or the `results` of a batch. */
  readonly result: Json;

  constructor(message: string, details: ErrorDetails = {}) {
    super(message);
    this.name = new.target.name;
    this.code = details.code ?? "failed";
    this.hint = details.hint ?? "";
    this.retrySafe = details.retrySafe ?? false;
    this.result = details.result ?? {};
  }
}

/** The call was cancelled. `retrySafe` says whether it had sent anything. */
export class CancelledError extends DeskhandError {}
