// Times actions with their diff, beside an earlier release and the peers' bare press. scripts/bench
// runs it on a private desktop.
//   node actions.mjs DESKHAND FOLDER EARLIER_DESKHAND [PATTERN]
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { calc, chromiumWithTable } from "./programs.mjs";
import { geometricMean, median, medians, row } from "./race.mjs";
import { ask, cua, cuaState, launch, processorMilliseconds, run, xa11y } from "./tools.mjs";

const [folder, earlier, pattern = ""] = process.argv.slice(3);
const askEarlier = (...words) =>
  JSON.parse(
    execFileSync(earlier, ["--json", ...words], { env: { ...process.env, DESKHAND_STATE: `${folder}/earlier` } }),
  );

// A calculator's display is full after some digits, so its presses alternate with the key that clears it.
const calculator = (command, digit, clear) => ({
  command: () => [command],
  words: () => ["click", `button:${digit}`],
  reset: ["click", `button:${clear}`],
  button: digit,
});
const actions = {
  "Click, galculator (GTK 3)": calculator("galculator", "7", "AC"),
  "Click, GNOME Calculator (GTK 4)": calculator("gnome-calculator", "7", "Clear Display [Escape]"),
  "Click, KCalc (Qt 5)": calculator("kcalc", "7", "AC"),
  "Click that changes nothing, galculator": {
    command: () => ["galculator"],
    words: () => ["click", "button:AC"],
    effect: "unchanged",
    button: "AC",
  },
  "Calc, `fill` of a text": { command: calc, words: (count) => ["fill", "cell:B2", count % 2 ? "north" : "east"] },
  "Calc, `menu`": { command: calc, words: () => ["menu", "View > Status Bar"] },
  "Calc, toolbar click": { command: calc, words: () => ["click", "button:Bold"], button: "Bold", isHuge: true },
  "Chromium, click": { command: chromiumWithTable, words: () => ["click", "Delete 5"], button: "Delete 5", isHuge: true },
  "Chromium, `fill`": { command: chromiumWithTable, words: (count) => ["fill", "Note 7", count % 2 ? "north" : "east"] },
};

/** Each release gets its own instance of the program, because the earlier release slows it for good. */
async function measure(action, send, peers) {
  const window = launch(...action.command());
  await sleep(3000);
  const inWindow = (words) => send(...words, "--diff", "--window", `pid:${window.pid}`);
  let count = 0;
  const costs = [];
  const contender = {
    prepare: () => action.reset && inWindow(action.reset),
    act() {
      const before = processorMilliseconds(window.pid);
      const reply = inWindow(action.words(count++));
      costs.push(processorMilliseconds(window.pid) - before);
      return reply;
    },
  };
  while (count < 25) contender.act(contender.prepare());
  const check = (_, { effect }) => {
    if (effect !== (action.effect ?? "changed")) throw new Error(`${action.words(0).join(" ")} was ${effect}`);
  };
  const { time } = await medians({ time: contender }, check, 11);
  const bare = peers && action.button ? await barePress(action, window) : undefined;
  run("quit", window.ref, "--force");
  return { time, bare, cost: median(costs.slice(-11)) };
}

const failures = [];

/** Returns the faster peer's time, if a peer can press the button. xa11y would search a huge window for minutes. */
async function barePress({ button, isHuge }, window) {
  const isButton = (label) => label === button || label === `${button} ${button}`;
  const contenders = {
    cua: {
      async prepare() {
        const element = (await cuaState(window)).elements.find(({ label }) => isButton(label));
        if (!element) throw new Error("its snapshot does not list the button");
        return element;
      },
      act: (element) => cua("click", { pid: window.pid, element_token: element.element_token }),
    },
  };
  if (!isHuge) {
    const app = await xa11y(window);
    // galculator's keys are toggle buttons, which xa11y calls switches.
    const key = app.locator(`${window.process === "galculator" ? "switch" : "button"}[name^="${button}"]`).first();
    contenders.xa11y = { prepare: () => sleep(300), act: () => key.press() };
  }
  const times = [];
  for (const [name, contender] of Object.entries(contenders)) {
    try {
      times.push((await medians({ time: contender }, undefined, 3)).time);
    } catch (error) {
      failures.push(`${name} could not press ${button} in ${window.process}: ${error.message.slice(0, 100)}`);
    }
  }
  return times.length > 0 ? Math.min(...times) : undefined;
}

const gains = [];
for (const [title, action] of Object.entries(actions)) {
  if (!title.match(pattern)) continue;
  const now = await measure(action, ask, true);
  const before = await measure(action, askEarlier, false);
  gains.push(before.time / now.time);
  row(title, now.time.toFixed(0), before.time.toFixed(0), `${gains.at(-1).toFixed(2)}×`, now.bare?.toFixed(0) ?? "", now.cost.toFixed(0));
}
row("Geometric mean", "", "", `${geometricMean(gains).toFixed(2)}×`, "", "");
console.log(`\n${failures.join("\n")}`);
process.exit(0);
