// deskhand as a whole process, and the two peers in this one.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { App } from "@crowecawcaw/xa11y";
import { CuaDriver } from "@trycua/cua-driver";

const deskhand = process.argv[2];
const options = { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 };

export const runWith = (variables, ...words) =>
  execFileSync(deskhand, words, { ...options, env: { ...process.env, ...variables } });
export const run = (...words) => runWith({}, ...words);
export const ask = (...words) => JSON.parse(run("--json", ...words));
export const launch = (...command) => ask("launch", "--timeout", "120", "--", ...command).window;

/** An agent spends its time well into a task, so nothing is measured before 25 commands. */
export function warmUp(...words) {
  for (let count = 0; count < 25; ++count) run(...words);
}

export function peakMegabytes(...words) {
  const usage = spawnSync("/usr/bin/time", ["-f", "%M", deskhand, ...words], options);
  return usage.stderr.trim().split("\n").at(-1) / 1024;
}

/** The time that the main thread of a process has run. */
export const processorMilliseconds = (pid) => readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0] / 1e6;

let driver;

export async function cua(tool, parameters) {
  driver ??= CuaDriver.create(undefined);
  const result = await driver.callTool(tool, JSON.stringify(parameters));
  if (result.isError) throw new Error(`cua-driver's ${tool}: ${result.text}`);
  return { text: result.text, ...JSON.parse(result.structuredJson ?? "{}") };
}

export const cuaState = ({ pid, native_id }) =>
  cua("get_window_state", { pid, window_id: native_id, include_screenshot: false, timeout_ms: 10000 });

export const xa11y = ({ pid }) => App.byPid(pid);
