// Lets a test, which may be under Wine, talk to MCP servers through the official client.
//   node relay.mjs FOLDER [PROGRAM_THAT_RUNS_THE_SERVERS]
// The relay answers each file NAME.N.call in the folder with a file NAME.N.reply. It ends when the
// folder has a file "stop", or is removed.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import fs from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

const [folder, ...runner] = process.argv.slice(2);
const clients = new Map();
// A call's file is not removed, because Wine reports a rename as failed if the file goes at once.
const answered = new Set();

async function serve(name, { server, env, call }) {
  if (call) return clients.get(name).callTool(call, undefined, { timeout: 200_000 });
  if (!server) return clients.get(name).close().then(() => ({}));
  const [command, ...args] = [...runner, ...server];
  const client = new Client({ name: "deskhand-tests", version: "1" });
  clients.set(name, client);
  await client.connect(new StdioClientTransport({ command, args, env: { ...process.env, ...env } }));
  return client.listTools();
}

while (fs.existsSync(folder) && !fs.existsSync(`${folder}/stop`)) {
  for (const file of fs.readdirSync(folder).filter((each) => each.endsWith(".call"))) {
    if (answered.has(file)) continue;
    answered.add(file);
    const stem = `${folder}/${file.slice(0, -".call".length)}`;
    const request = JSON.parse(fs.readFileSync(`${stem}.call`, "utf8"));
    const reply = await serve(file.split(".")[0], request).catch((error) => ({ thrown: String(error) }));
    fs.writeFileSync(`${stem}.draft`, JSON.stringify(reply));
    fs.renameSync(`${stem}.draft`, `${stem}.reply`);
  }
  await pause(5);
}
await Promise.all([...clients.values()].map((client) => client.close()));
