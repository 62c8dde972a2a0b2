// Starts the MCP server of a printed entry, launches a program, and takes a snapshot of its window.
//   node first_call.mjs ENTRY.json PROGRAM
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [entry, program] = process.argv.slice(2);
const { command, args } = JSON.parse(readFileSync(entry, "utf8")).mcpServers.deskhand;
assert.ok([command, ...args].includes("npx"));
const server = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();

async function ask(method, params) {
  server.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }) + "\n");
  return JSON.parse((await replies.next()).value).result;
}

async function call(name, parameters) {
  const result = await ask("tools/call", { name, arguments: parameters });
  assert.equal(result.isError, false, result.content[0].text);
  return result.content[0].text;
}

await ask("initialize", { protocolVersion: "2025-11-25", capabilities: {} });
const [window] = (await call("launch", { program, timeout: 120 })).match(/(?<=@)w\d+/);
assert.match(await call("snapshot", { window }), /\[Edit\]|\[Document\]/);
server.stdin.end();
