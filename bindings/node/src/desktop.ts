// The objects that a program works with: a desktop, its windows and their controls.
import { type CallOptions, warn } from "./caller.js";
import { Connection } from "./connection.js";
import {
  DesktopCommands,
  type LaunchOptions,
  LocatorCommands,
  WindowCommands,
} from "./generated/commands.js";
import { BadArgumentError, NoWindowError, PolicyDeniedError } from "./generated/errors.js";
import { findProgram } from "./program.js";

/** A control. Each call finds the control again, and waits until exactly one control matches. */
export class Locator extends LocatorCommands {
  /** Returns a control inside this control. `nth` counts from 1. */
  locator(target: string, { nth }: { nth?: number } = {}): Locator {
    if (this.bound.in !== undefined || this.bound.nth !== undefined) {
      throw new BadArgumentError(
        "only a locator that has one plain target can be narrowed; take a ref from `get` or " +
          "`find` instead",
        { code: "bad_argument", retrySafe: true },
      );
    }
    return new Locator(this.connection, { ...this.bound, in: this.bound.target, target, nth });
  }

  /** Returns the control's whole text. */
  async text(options: CallOptions & { timeout?: number } = {}): Promise<string> {
    const { text, notes } = await this.read({ ...options, full: true });
    if (text === undefined) {
      const details = { code: "policy_denied", retrySafe: true };
      throw new PolicyDeniedError("the text of a password is withheld", details);
    }
    notes?.forEach(warn);
    return text;
  }
}

/** A window. Each call finds the window again. */
export class Window extends WindowCommands {
  /** Returns a control of this window, such as "button:Save". `nth` counts from 1. */
  locator(target: string, { nth }: { nth?: number } = {}): Locator {
    return new Locator(this.connection, { ...this.bound, target, nth });
  }
}

export interface DesktopOptions {
  /** Start a private desktop (Linux), which ends with all its programs at `close`. */
  private?: boolean;
  /** The private desktop's screen size, such as "1280x800". */
  size?: string;
  /** Work on the running private desktop of this name. */
  name?: string;
  /** Refuse the real pointer and keyboard. */
  headless?: boolean;
  /** Variables to set for deskhand and the programs that it launches. `undefined` unsets one. */
  env?: Record<string, string | undefined>;
  /** The folder in which relative paths start. */
  cwd?: string;
}

/** A desktop, and the deskhand process that works on it. Get one from `Desktop.start`. */
export class Desktop extends DesktopCommands {
  static async start({ name, env, cwd, ...others }: DesktopOptions = {}): Promise<Desktop> {
    if (name !== undefined && (others.private || !name)) {
      const details = { code: "bad_argument", retrySafe: true };
      throw new BadArgumentError("name must name a running desktop, and excludes private", details);
    }
    const flags = Object.entries({ ...others, desktop: name })
      .filter(([, value]) => value)
      .map(([key, value]) => `--${key}=${value}`);
    const args = ["serve", "--json", ...flags];
    const connection = await Connection.open(findProgram(), args, { ...process.env, ...env }, cwd);
    return new Desktop(connection, {});
  }

  /** The name of the private desktop, for `deskhand desktop watch`. */
  get name(): string | undefined {
    return this.connection.desktop;
  }

  /** Ends the deskhand process. A call that is still running gets a moment to finish. */
  close(): Promise<void> {
    return this.connection.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Returns a window, by its ref, by "pid:N", or by part of its title or program name. */
  window(window: string): Window {
    return new Window(this.connection, { window });
  }

  /** Launches a program, and returns its window. */
  async open(program: string, args: string[] = [], options: LaunchOptions = {}): Promise<Window> {
    const { window } = await this.launch(program, args, options);
    if (window) return this.window(window.ref);
    throw new NoWindowError(`${program} has started, but has no window`, { code: "no_window" });
  }
}
