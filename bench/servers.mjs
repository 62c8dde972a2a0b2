// Times `windows` with and without the daemon, and watches an MCP server through 10,000 calls.
// scripts/bench runs it on a private desktop.
//   node servers.mjs DESKHAND
import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { medians, row } from "./race.mjs";
import { ask, launch, run, runWith } from "./tools.mjs";

const { ref } = launch("galculator");
const one = ask("find", "1", "--exact", "--window", ref).matches[0].ref;

run("daemon", "start");
try {
  const times = await medians(
    { alone: { act: () => runWith({ DESKHAND_NO_DAEMON: "1" }, "windows") }, daemon: { act: () => run("windows") } },
    (_, text) => {
      if (!text.includes("galculator")) throw new Error("the window was not listed");
    },
    51,
  );
  const served = ask("daemon", "status").commands;
  console.log(`windows: ${times.alone.toFixed(1)} ms alone, ${times.daemon.toFixed(1)} ms in the daemon (${served} served)\n`);
} finally {
  run("daemon", "stop");
}

const server = spawn(process.argv[2], ["mcp"], { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
const mix = [
  ["snapshot", { window: ref }],
  ["find", { text: "7" }],
  ["capture", { window: ref, max_width: 100 }],
  ["click", { target: "e999999999" }],
  ...Array(10).fill(["windows", {}]),
  ...Array(5).fill(["read", { target: one }]),
  ["act", { action: "focus", target: one }],
];
console.log("| MCP calls | Resident MB | Descriptors | Threads |\n|---|---|---|---|");
for (let id = 1; id <= 10000; ++id) {
  const [name, parameters] = mix[id % mix.length];
  server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: parameters } })}\n`);
  const { result } = JSON.parse((await replies.next()).value);
  if (result.isError !== (name === "click")) throw new Error(`${name}: ${result.content[0].text}`);
  if (![100, 1000, 5000, 10000].includes(id)) continue;
  const status = readFileSync(`/proc/${server.pid}/status`, "utf8");
  const field = (label) => Number(status.match(new RegExp(`${label}:\\s*(\\d+)`))[1]);
  row(id, (field("VmRSS") / 1024).toFixed(1), readdirSync(`/proc/${server.pid}/fd`).length, field("Threads"));
}
server.stdin.end();
process.exit(0);
