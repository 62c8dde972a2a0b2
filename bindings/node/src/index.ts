export { expect, LocatorAssertions, WindowAssertions } from "./assertions.js";
export type { CallOptions } from "./caller.js";
export { Desktop, type DesktopOptions, Locator, Window } from "./desktop.js";
export { CancelledError, DeskhandError } from "./error.js";
export type * from "./generated/commands.js";
export * as errors from "./generated/errors.js";
export type * as results from "./generated/results.js";
export { findProgram } from "./program.js";
