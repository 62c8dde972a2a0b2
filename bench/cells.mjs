// Times writing one cell into Calc, and a block of 1,000 cells. scripts/bench runs it on a private
// desktop.
//   node cells.mjs DESKHAND FOLDER
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { calc } from "./programs.mjs";
import { medians, row } from "./race.mjs";
import { ask, launch, warmUp } from "./tools.mjs";

const path = `${process.argv[3]}/block.txt`;
const { ref } = launch(...calc());
await sleep(3000);
const inWindow = (...words) => ask(...words, "--window", ref, "--deadline", "600");
warmUp("snapshot", "--window", ref);

const kinds = {
  "Whole numbers": (count) => `${count}`,
  Fractions: (count) => `${count}.5`,
  Texts: (count) => `item ${count}`,
};
for (const [title, textOf] of Object.entries(kinds)) {
  let count = 0;
  const next = () => textOf(++count);
  let last;
  const contenders = {
    cell: { act: () => inWindow("fill", "cell:B2", (last = next()), "--diff") },
    block: {
      prepare() {
        const block = Array.from({ length: 100 }, () => Array.from({ length: 10 }, next));
        last = block.at(-1).at(-1);
        writeFileSync(path, JSON.stringify(block));
      },
      act: () => inWindow("fill", "cell:A1", "--table", "--file", path, "--diff"),
    },
  };
  const check = (name) => {
    const address = name === "cell" ? "cell:B2" : "cell:J100";
    if (inWindow("get", address, "value").value !== last) throw new Error(`the ${name} was not written`);
  };
  const { cell, block } = await medians(contenders, check, 3);
  row(title, cell.toFixed(0), block.toFixed(0), `${(block / cell).toFixed(1)}×`);
}
process.exit(0);
