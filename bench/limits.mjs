// Measures the memory with which input past each limit is refused. scripts/bench runs it on a private
// desktop.
//   node limits.mjs DESKHAND FOLDER
import { spawnSync } from "node:child_process";
import { closeSync, openSync, truncateSync, writeFileSync } from "node:fs";
import { row } from "./race.mjs";

const [deskhand, folder] = process.argv.slice(2);
const path = `${folder}/input`;
const filling = (part) => part.repeat(16_000_000 / part.length);
const script = (lines) => `deskhand-script 1\n${lines}\n`;
const call = (name, parameters) =>
  `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"${name}","arguments":${parameters}}}\n`;
const table = ["fill", "cell:A1", "--window", "w1", "--table", "--file", path];

// Each case has the content of the file, which is also the standard input, and then the command.
const cases = {
  "An endless trace": ["", "trace", "export", "/dev/zero"],
  "A trace of 2 GB": [2e9, "trace", "export", path],
  "An endless text": ["", "type", "--file", "/dev/zero"],
  "A text of 16 MB to type": [filling("a"), "type", "--file", path],
  "A script with 8 million keys": [script(`key ${filling("a ")}`), "replay", path],
  "A script with 8 million keys in quotes": [script(`key "${filling("a ")}"`), "replay", path],
  "A script with a key of 16 MB": [script(`key ${filling("a")}`), "replay", path],
  "A script of 2 million commands": [script(filling("windows\n")), "replay", path],
  "A script of 16 million empty lines": [script(filling("\n")), "replay", path],
  "A batch of 8 million numbers": [`[${filling("1,")}1]`, "batch", "--file", path],
  "A batch of 5 million empty steps": [`[${filling("{},")}{}]`, "batch", "--file", path],
  "An input of 5 million empty lists": [`[${filling("[],")}[]]`, "input", "--file", path],
  "JSON that is nested 16 million deep": [filling("["), "batch", "--file", path],
  "A table of 8 million columns": [filling("a\t"), ...table],
  "A table of 8 million rows": [filling("a\n"), ...table],
  "A table of 4 million cells in JSON": [`[[${filling('"a",')}"a"]]`, ...table],
  "An MCP call with 4 million keys": [call("key", `{"keys":[${filling('"a",')}"a"]}`), "mcp"],
  "An MCP line of 2 GB": [2e9, "mcp"],
};

for (const [title, [content, ...words]] of Object.entries(cases)) {
  writeFileSync(path, typeof content === "string" ? content : "");
  if (typeof content === "number") truncateSync(path, content);
  const input = openSync(path, "r");
  const { stdout, stderr } = spawnSync("/usr/bin/time", ["-f", "%M %e", deskhand, ...words], {
    stdio: [input, "pipe", "pipe"],
    encoding: "utf8",
  });
  closeSync(input);
  if (!/error/i.test(stdout + stderr)) throw new Error(`${title} was not refused`);
  const [kilobytes, seconds] = stderr.trim().split("\n").at(-1).split(" ");
  row(title, (kilobytes / 1024).toFixed(0), seconds);
}
