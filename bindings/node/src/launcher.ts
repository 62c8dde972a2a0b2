#!/usr/bin/env node
// The command `deskhand` of the npm package. It runs the program with this process's streams.
import { spawn } from "node:child_process";
import { constants } from "node:os";

import { findProgram } from "./program.js";

function fail(error: unknown): never {
  console.error(`error: ${(error as Error).message}`);
  process.exit(1);
}

try {
  const child = spawn(findProgram(), process.argv.slice(2), { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    // On Windows the console tells the program itself, and `kill` would leave it no time to release
    // the keys that it holds.
    process.on(signal, () => process.platform === "win32" || child.kill(signal));
  }
  child.on("error", fail);
  child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
} catch (error) {
  fail(error);
}
