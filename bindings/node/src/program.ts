// Finds the deskhand program.
import { createRequire } from "node:module";

import { DeskhandError } from "./error.js";

/** Returns DESKHAND_PROGRAM, or else the program in the package for this platform. */
export function findProgram(): string {
  if (process.env.DESKHAND_PROGRAM) return process.env.DESKHAND_PROGRAM;
  const name = `@deskhand/${process.platform}-${process.arch}`;
  const file = process.platform === "win32" ? "deskhand.exe" : "deskhand";
  try {
    return createRequire(import.meta.url).resolve(`${name}/${file}`);
  } catch {
    throw new DeskhandError(
      `the package ${name}, which holds the program, is not installed. Install deskhand again ` +
        "without --omit=optional. There are programs for Windows, macOS and Linux with glibc, " +
        "on x64 and ARM64.",
      { code: "not_found", retrySafe: true },
    );
  }
}
