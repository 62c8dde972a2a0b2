// Measures what a click costs the target program, early and after a thousand commands. scripts/bench
// runs it on a private desktop.
//   node wear.mjs DESKHAND FOLDER
import { setTimeout as sleep } from "node:timers/promises";
import { row } from "./race.mjs";
import { ask, launch, processorMilliseconds, run } from "./tools.mjs";

const { ref, pid } = launch("/usr/bin/python3", "tests/fixtures/gtk3.py", `${process.argv[3]}/log`);
await sleep(1000);
const button = ask("find", "Count", "--type", "Button", "--window", ref).matches[0].ref;

const costs = Array.from({ length: 1010 }, () => {
  const before = processorMilliseconds(pid);
  if (ask("click", button, "--diff").effect !== "changed") throw new Error("the click changed nothing");
  return processorMilliseconds(pid) - before;
});
const medianAround = (command) => costs.slice(command - 6, command + 5).toSorted((a, b) => a - b)[5];
const [early, late] = [10, 1000].map(medianAround);
row(early.toFixed(1), late.toFixed(1), `${(late / early).toFixed(2)}×`);
run("quit", ref, "--force");
process.exit(0);
