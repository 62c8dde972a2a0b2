// Times a screenshot and typing beside ImageMagick and xdotool. scripts/bench runs it on a private
// desktop of 1920x1080.
//   node pixels.mjs DESKHAND FOLDER
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { race } from "./race.mjs";

const [deskhand, folder] = process.argv.slice(2);
const run = (program, ...words) => execFileSync(program, words, { encoding: "utf8", stdio: "pipe" });
const ask = (...words) => JSON.parse(run(deskhand, "--json", ...words));

const factory = ask("launch", "gtk3-widget-factory").window.ref;
ask("windows", "maximize", factory);
await sleep(2000);
const picture = `${folder}/screen.png`;
const sizes = {};
await race(
  "1920×1080 PNG",
  {
    deskhand: { act: () => run(deskhand, "capture", "--out", picture) },
    import: { act: () => run("import", "-window", "root", picture) },
  },
  (name) => {
    const found = run("identify", "-format", "%m %wx%h", picture);
    if (found !== "PNG 1920x1080") throw new Error(`${name} wrote ${found}`);
    sizes[name] = Math.round(readFileSync(picture).length / 1024);
    rmSync(picture);
  },
);
console.error(`The files have ${sizes.deskhand} and ${sizes.import} KB`);
ask("quit", factory);

const editor = ask("launch", "mousepad").window.ref;
const field = ask("get", "edit:", "role", "--window", editor).ref;
const text = "The quick brown fox (no. 7) jumps over the lazy dog! ".repeat(19).slice(0, 1000);
const prepare = () => ask("clear", field);
await race(
  "1,000 characters typed",
  {
    deskhand: { prepare, act: () => run(deskhand, "type", text, "--window", editor, "-q") },
    xdotool: { prepare, act: () => run("xdotool", "type", text) },
  },
  // This fails unless the editor comes to hold exactly that text.
  () => ask("wait", "--target", field, "--value", text),
  5,
);
