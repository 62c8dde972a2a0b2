// Times deskhand beside its peers on one program. scripts/bench runs it on a private desktop.
//   node measure.mjs DESKHAND PROGRAM [CHECK_BOX]
import { execFileSync, spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { App } from "@crowecawcaw/xa11y";
import { CuaDriver } from "@trycua/cua-driver";
import { race } from "./race.mjs";

const [deskhand, program, checkBox] = process.argv.slice(2);

const run = (...words) => execFileSync(deskhand, words, { encoding: "utf8", stdio: "pipe" });
const ask = (...words) => JSON.parse(run("--json", ...words));

const { pid, window } = ask("launch", program);
await sleep(2000);
const app = await App.byPid(pid);
const driver = CuaDriver.create(undefined);
const cua = async (tool, parameters) => {
  const result = await driver.callTool(tool, JSON.stringify(parameters));
  if (result.isError) throw new Error(`cua-driver's ${tool}: ${result.text}`);
  return { text: result.text, ...JSON.parse(result.structuredJson ?? "{}") };
};
const cuaState = () =>
  cua("get_window_state", {
    pid,
    window_id: window.native_id,
    include_screenshot: false,
    timeout_ms: 10000,
  });

const landmark = ask("snapshot", "--window", window.ref).elements.find(
  (element) => element.role === "Button" && element.name,
).name;
await race(
  `snapshot of ${program}`,
  {
    deskhand: { act: () => run("snapshot", "--window", window.ref) },
    xa11y: { act: () => app.dump() },
    cua: { act: async () => (await cuaState()).text },
  },
  (name, text) => {
    if (!text.includes(landmark)) throw new Error(`${name} did not see ${landmark}`);
  },
);

if (checkBox) {
  const boxes = () => ask("find", checkBox, "--type", "CheckBox", "--window", window.ref).matches;
  const states = () => boxes().map((box) => box.states.includes("checked")).join();
  const { ref } = boxes()[0];
  let was = states();
  await race(
    `toggle in ${program}`,
    {
      deskhand: { act: () => run("toggle", ref, "--diff") },
      xa11y: {
        act: () => app.locator(`check_box[name="${checkBox}"][enabled="true"]`).first().press(),
      },
      cua: {
        prepare: async () =>
          (await cuaState()).elements.find(
            (element) => element.label === checkBox && element.enabled !== false,
          ),
        act: (element) => cua("click", { pid, element_token: element.element_token }),
      },
    },
    (name) => {
      const now = states();
      if (now === was) throw new Error(`${name} toggled nothing`);
      was = now;
    },
  );
}

const usage = spawnSync("/usr/bin/time", ["-f", "%M", deskhand, "snapshot", "--window", window.ref]);
const kilobytes = String(usage.stderr).trim().split("\n").at(-1);
console.error(`${program}: a snapshot peaks at ${(kilobytes / 1024).toFixed(1)} MB resident`);
process.exit(0);
