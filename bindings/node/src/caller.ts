// The base of the generated classes.
import type { Connection } from "./connection.js";
import type { Json } from "./error.js";

export interface CallOptions {
  /** Cancels the call, which then fails with `CancelledError`. */
  signal?: AbortSignal;
}

function isOptions(value: unknown): value is Json {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** Tells the user that a call succeeded, but that its result is in doubt. */
export function warn(message: string): void {
  process.emitWarning(message, "DeskhandWarning");
}

export class Caller {
  /** @internal */
  protected readonly connection: Connection;
  /** The parameters that every call gets. */
  protected readonly bound: Json;

  /** @internal */
  constructor(connection: Connection, bound: Json) {
    this.connection = connection;
    this.bound = bound;
  }

  /** `values` has the values of the leading `names`, and may end with an object of options. */
  protected async invoke(command: string, names: string[], values: unknown[]): Promise<unknown> {
    const last = values.at(-1);
    const { signal, ...options } = isOptions(last) ? last : ({} as Json);
    const parameters: Json = { ...options };
    for (const [index, value] of (isOptions(last) ? values.slice(0, -1) : values).entries()) {
      if (value === undefined) continue;
      if (typeof value === "object" && !Array.isArray(value)) {
        throw new TypeError(`${command} takes strings, numbers and arrays, and not ${value}`);
      }
      const name = names[index];
      if (!name) throw new TypeError(`${command} got too many arguments; pass a list as an array`);
      parameters[name] = value;
    }
    for (const [name, value] of Object.entries(this.bound)) {
      if (value === undefined) continue;
      if (parameters[name] !== undefined) throw new TypeError(`${this} already has its ${name}`);
      parameters[name] = value;
    }
    const result = await this.connection.call(command, parameters, signal as AbortSignal);
    if (result.committed === false || result.complete === false) warn(String(result));
    return result;
  }

  toString(): string {
    return `${this.constructor.name}(${JSON.stringify(this.bound)})`;
  }
}
