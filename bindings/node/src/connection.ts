// Runs `deskhand serve`, and exchanges lines of JSON with it.
import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Socket } from "node:net";
import type { Readable, Writable } from "node:stream";

import { CancelledError, DeskhandError, type Json } from "./error.js";
import { errorClasses, FailedError } from "./generated/errors.js";
import type { OptionalFailure } from "./generated/results.js";

interface Reply {
  line?: number;
  ok: boolean;
  result: Json;
  text: string;
}

interface OpenCall {
  resolve(reply: Reply): void;
  reject(error: Error): void;
}

const millisecondsToEnd = 30_000;

/** A batch fails with the code of its first failed step. `doctor` fails with no code. */
function errorFrom(result: Json, text: string, isCancelled = false): DeskhandError {
  const steps = (result.results ?? [result]) as OptionalFailure[];
  const { code = "failed", hint, retry_safe } = steps.find((step) => step.code) ?? {};
  const kind = isCancelled && code === "failed" ? CancelledError : errorClasses[code];
  return new (kind ?? DeskhandError)(text.trim().replace(/^error: /, ""), {
    code,
    hint,
    retrySafe: steps.length === 1 && retry_safe,
    result,
  });
}

export class Connection {
  /** The name of the private desktop, if the server works on one. */
  desktop?: string;

  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #ended: Promise<void>;
  /** The server numbers the lines that it receives, and its greeting counts as line 0. */
  readonly #openCalls = new Map<number, OpenCall>();
  #lineCount = 0;
  #partialLine = "";
  #isClosed = false;

  private constructor(program: string, args: string[], env: Json, cwd?: string) {
    this.#child = spawn(program, args, {
      stdio: ["pipe", "pipe", "inherit"],
      env: env as NodeJS.ProcessEnv,
      cwd,
      // In a session of its own the server survives Ctrl+C. On Windows it would lose its console.
      detached: process.platform !== "win32",
    });
    // A write fails if the server has ended. The event "close" then fails the open calls.
    this.#child.stdin.on("error", () => {});
    this.#child.stdout.setEncoding("utf8").on("data", (text: string) => this.#receive(text));
    const place = cwd ? ` in the folder ${cwd}` : "";
    this.#child.on("error", (error) => this.#fail(`deskhand did not start${place}: ${error}`));
    this.#ended = new Promise((resolve) => {
      this.#child.on("close", () => {
        this.#fail("the deskhand program ended before it replied");
        resolve();
      });
    });
  }

  static async open(program: string, args: string[], env: Json, cwd?: string): Promise<Connection> {
    const connection = new Connection(program, args, env, cwd);
    const greeting = (await connection.#replyTo(0)) as unknown as Json;
    if (greeting.code) throw errorFrom(greeting, `${greeting.error}\nhint: ${greeting.hint}`);
    connection.desktop = greeting.desktop as string | undefined;
    return connection;
  }

  #receive(text: string): void {
    const lines = (this.#partialLine + text).split("\n");
    this.#partialLine = lines.pop() ?? "";
    for (const line of lines) {
      let reply: Reply;
      try {
        reply = JSON.parse(line) as Reply;
      } catch {
        this.#fail(`the program is not deskhand, because it printed ${JSON.stringify(line)}`);
        return;
      }
      this.#openCalls.get(reply.line ?? 0)?.resolve(reply);
      this.#openCalls.delete(reply.line ?? 0);
    }
    this.#keepProcessAliveWhileWaiting();
  }

  #fail(message: string): void {
    this.#isClosed = true;
    this.#child.stdin.end();
    for (const call of this.#openCalls.values()) call.reject(new FailedError(message));
    this.#openCalls.clear();
  }

  /** A program that forgets `close` still ends, and the server then ends with it. */
  #keepProcessAliveWhileWaiting(): void {
    const method = this.#openCalls.size > 0 || this.#isClosed ? "ref" : "unref";
    this.#child[method]();
    (this.#child.stdout as Socket)[method]();
  }

  #replyTo(line: number): Promise<Reply> {
    return new Promise((resolve, reject) => {
      this.#openCalls.set(line, { resolve, reject });
      this.#keepProcessAliveWhileWaiting();
    });
  }

  #send(request: Json): number {
    this.#child.stdin.write(JSON.stringify(request) + "\n");
    return ++this.#lineCount;
  }

  async call(command: string, parameters: Json, signal?: AbortSignal): Promise<Json> {
    const nothingSent = { retrySafe: true };
    if (signal?.aborted) {
      throw new CancelledError("the call was cancelled before it started", nothingSent);
    }
    if (this.#isClosed) {
      const message = "the desktop is closed, or the deskhand program has ended";
      throw new FailedError(message, nothingSent);
    }
    const line = this.#send({ command, parameters });
    const cancel = () => this.#send({ cancel: line });
    signal?.addEventListener("abort", cancel);
    const { ok, result, text } = await this.#replyTo(line).finally(() =>
      signal?.removeEventListener("abort", cancel),
    );
    if (!ok) throw errorFrom(result, text, signal?.aborted);
    return Object.defineProperty(result, "toString", { value: () => text.replace(/\n$/, "") });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#keepProcessAliveWhileWaiting();
    this.#child.stdin.end();
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), millisecondsToEnd);
    await this.#ended;
    clearTimeout(timer);
  }
}
