// Assertions that wait until they hold, and throw AssertionError when the time runs out.
import { AssertionError } from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";

import type { CallOptions } from "./caller.js";
import { Locator, Window } from "./desktop.js";
import { NotFoundError, NoWindowError, TimeoutError } from "./generated/errors.js";

export interface ExpectOptions extends CallOptions {
  /** The most seconds to wait (default 5). */
  timeout?: number;
}

type Patience = CallOptions & { timeout: number };

const millisecondsBetweenReads = 50;

async function assertInTime(subject: object, wish: string, wait: Promise<unknown>): Promise<void> {
  try {
    await wait;
  } catch (error) {
    if (![TimeoutError, NotFoundError, NoWindowError].some((kind) => error instanceof kind)) {
      throw error;
    }
    const message = `expected ${subject} to ${wish}: ${(error as Error).message}`;
    throw new AssertionError({ message });
  }
}

export class LocatorAssertions {
  constructor(
    private readonly locator: Locator,
    private readonly patience: Patience,
  ) {}

  /** The control's whole text is exactly `text`. */
  toHaveText(text: string): Promise<void> {
    const wait = this.locator.wait({ ...this.patience, value: text });
    return assertInTime(this.locator, `have the text ${JSON.stringify(text)}`, wait);
  }

  /** The control's text contains `text`. Case matters. */
  toContainText(text: string): Promise<void> {
    const end = performance.now() + this.patience.timeout * 1000;
    const wait = async () => {
      for (;;) {
        const timeout = Math.max(0, end - performance.now()) / 1000;
        const seen = await this.locator.text({ ...this.patience, timeout });
        if (seen.includes(text)) return;
        if (performance.now() >= end) {
          throw new TimeoutError(`its text starts with ${JSON.stringify(seen.slice(0, 400))}`);
        }
        await sleep(millisecondsBetweenReads);
      }
    };
    return assertInTime(this.locator, `contain the text ${JSON.stringify(text)}`, wait());
  }

  /** The control is in all of these states, such as "checked,not-disabled". */
  toHaveState(state: string): Promise<void> {
    const wait = this.locator.wait({ ...this.patience, state });
    return assertInTime(this.locator, `be ${state}`, wait);
  }

  /** A complete search finds no such control. */
  toBeGone(): Promise<void> {
    const wait = this.locator.wait({ ...this.patience, gone: true });
    return assertInTime(this.locator, "be gone", wait);
  }

  toBeVisible(): Promise<void> {
    return this.toHaveState("visible");
  }

  toBeEnabled(): Promise<void> {
    return this.toHaveState("enabled");
  }

  toBeDisabled(): Promise<void> {
    return this.toHaveState("disabled");
  }

  toBeChecked(): Promise<void> {
    return this.toHaveState("checked");
  }

  toBeUnchecked(): Promise<void> {
    return this.toHaveState("not-checked,not-mixed");
  }

  toBeFocused(): Promise<void> {
    return this.toHaveState("focused");
  }

  toBeSelected(): Promise<void> {
    return this.toHaveState("selected");
  }
}

export class WindowAssertions {
  constructor(
    private readonly window: Window,
    private readonly patience: Patience,
  ) {}

  toBeOpen(): Promise<void> {
    return assertInTime(this.window, "be open", this.window.wait(this.patience));
  }

  toBeClosed(): Promise<void> {
    const wait = this.window.wait({ ...this.patience, gone: true });
    return assertInTime(this.window, "be closed", wait);
  }
}

/**
 * Makes each assertion refuse the arguments that it would ignore. Without TypeScript, Playwright's
 * `toBeChecked({ checked: false })` would otherwise assert the opposite of what its writer meant.
 */
function withCheckedArguments<Assertions extends object>(assertions: Assertions): Assertions {
  return new Proxy(assertions, {
    get(target, name) {
      const member = Reflect.get(target, name);
      if (typeof member !== "function" || !/^to(Be|Have|Contain)/.test(String(name))) return member;
      return (...values: unknown[]) => {
        if (values.length !== member.length || values.some((value) => typeof value !== "string")) {
          const wanted = member.length ? "one string" : "no argument";
          throw new TypeError(`${String(name)} takes ${wanted}; give a timeout to expect`);
        }
        return member.apply(target, values);
      };
    },
  });
}

/** Returns the assertions about a control or a window. */
export function expect(subject: Locator, options?: ExpectOptions): LocatorAssertions;
export function expect(subject: Window, options?: ExpectOptions): WindowAssertions;
export function expect(subject: Locator | Window, { timeout = 5, signal }: ExpectOptions = {}) {
  const wait = { timeout, signal };
  if (subject instanceof Locator) return withCheckedArguments(new LocatorAssertions(subject, wait));
  if (subject instanceof Window) return withCheckedArguments(new WindowAssertions(subject, wait));
  throw new TypeError("expect takes a Locator or a Window");
}
