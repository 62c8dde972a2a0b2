// Runs tool calls through an official MCP client, and prints what it saw as JSON.
//   node call.mjs ERA CALLS_AS_JSON SERVER_COMMAND...
// ERA is "sdk" for the older client package, and "legacy" or "modern" for the newer package with
// the older or the newer version of the protocol.
// The server gets the few variables that the client passes by default, and the test's settings.
const [era, calls, command, ...args] = process.argv.slice(2);

const modules =
  era === "sdk"
    ? ["sdk/client/index.js", "sdk/client/stdio.js"]
    : ["client", "client/stdio"];
const [{ Client }, { StdioClientTransport, getDefaultEnvironment }] = await Promise.all(
  modules.map((name) => import(`@modelcontextprotocol/${name}`)),
);

const passed = Object.entries(process.env).filter(([name]) =>
  /^(DESKHAND_|TYPESAFE_|XDG_(CONFIG|DATA|CACHE)_HOME|LC_ALL|WINE|DISPLAY|XAUTHORITY)/.test(name) &&
  (command === "wine64" || !/^(DISPLAY|XAUTHORITY)/.test(name)),
);
const transport = new StdioClientTransport({
  command,
  args,
  env: { ...getDefaultEnvironment(), ...Object.fromEntries(passed) },
});
// If this variable is set, the client can ask its user, and the user always gives this answer.
const answer = process.env.USERS_ANSWER;
const client = new Client(
  { name: "deskhand-tests", version: "1" },
  {
    capabilities: answer ? { elicitation: { form: {} } } : {},
    ...(era === "modern" && { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
  },
);
const questions = [];
if (answer) {
  const { ElicitRequestSchema } = await import("@modelcontextprotocol/sdk/types.js");
  client.setRequestHandler(era === "sdk" ? ElicitRequestSchema : "elicitation/create", ({ params }) => {
    questions.push(params.message);
    return answer === "accept" ? { action: answer, content: { approve: true } } : { action: answer };
  });
}
const errors = [];
client.onerror = (error) => errors.push(String(error));
await client.connect(transport);

const { tools } = await client.listTools();
const replies = [];
for (const call of JSON.parse(calls)) {
  const { content, isError } = await client.callTool(call);
  replies.push({ text: content[0].text, image: content[1]?.data, failed: isError });
}
const version = client.getNegotiatedProtocolVersion?.();
await client.close();
console.log(JSON.stringify({ version, tools: tools.map((tool) => tool.name), replies, questions, errors }));
