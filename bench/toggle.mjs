// Times a toggle beside the peers, and with 100,000 refs in the store. scripts/bench runs it on a
// private desktop.
//   node toggle.mjs DESKHAND FOLDER
import { setTimeout as sleep } from "node:timers/promises";
import { medians, race } from "./race.mjs";
import { ask, cua, cuaState, launch, run, runWith, warmUp, xa11y } from "./tools.mjs";

const checkBox = "checkbutton";
const window = launch("gtk3-widget-factory");
await sleep(2000);
const app = await xa11y(window);
const boxes = () => ask("find", checkBox, "--type", "CheckBox", "--window", window.ref).matches;
const states = () => boxes().map((box) => box.states.includes("checked")).join();
const { ref } = boxes()[0];
warmUp("toggle", ref, "--diff");
let was = states();
const check = (name) => {
  const now = states();
  if (now === was) throw new Error(`${name} toggled nothing`);
  was = now;
};
const toggle = { act: () => run("toggle", ref, "--diff") };
await race(
  "Toggle in gtk3-widget-factory",
  {
    deskhand: toggle,
    // The peers' first box stays in its mixed state, so they press another box.
    xa11y: { act: () => app.locator(`check_box[name="${checkBox}"][enabled="true"]`).nth(2).press() },
    cua: {
      prepare: async () =>
        (await cuaState(window)).elements.findLast(
          (element) => element.label === checkBox && element.enabled !== false,
        ),
      act: (element) => cua("click", { pid: window.pid, element_token: element.element_token }),
    },
  },
  check,
);

const inFullStore = (...words) =>
  JSON.parse(runWith({ DESKHAND_STATE: `${process.argv[3]}/full` }, "--json", ...words));
const { matches } = inFullStore("find", checkBox, "--type", "CheckBox", "--window", `pid:${window.pid}`);
let stored = 0;
while (stored < 100000) {
  const { pid } = launch("/usr/bin/python3", "bench/buttons.py");
  const whole = ["--offscreen", "--budget", "16000000", "--deadline", "120"];
  stored += inFullStore("snapshot", "--window", `pid:${pid}`, ...whole).elements.length;
  ask("quit", `pid:${pid}`, "--force");
}
const full = { act: () => inFullStore("toggle", matches[0].ref, "--diff") };
const times = await medians({ few: toggle, full }, check);
console.log(
  `\nWith ${stored} refs stored it takes ${times.full.toFixed(0)} ms, and with few ` +
    `${times.few.toFixed(0)}: ${(times.full / times.few).toFixed(2)}×`,
);
process.exit(0);
