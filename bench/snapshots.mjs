// Times snapshots of five windows beside the peers, and a search of them all. scripts/bench runs it
// on a private desktop.
//   node snapshots.mjs DESKHAND FOLDER
import { Buffer } from "node:buffer";
import { setTimeout as sleep } from "node:timers/promises";
import { calc, chromiumWithTable } from "./programs.mjs";
import { geometricMean, medians, row } from "./race.mjs";
import { ask, cuaState, launch, peakMegabytes, run, warmUp, xa11y } from "./tools.mjs";

const programs = {
  "gtk3-widget-factory": ["gtk3-widget-factory"],
  "gtk4-widget-factory": ["gtk4-widget-factory"],
  "FeatherPad (Qt 5)": ["featherpad"],
  Calc: calc(),
  "Chromium, 1,000 rows": chromiumWithTable(),
};

/** The controls that cua-driver lists within the window, and our view does not. */
function omitted(window, theirs) {
  const ours = ask("snapshot", "--window", window.ref, "--bounds", "--budget", "1000000").elements;
  const holds = (rect, { x, y }) =>
    rect && x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
  // Its places are off by parts of the window's frame, by as much as controls that both name show.
  const shifts = theirs.flatMap(({ label, frame }) => {
    const same = ours.filter(({ name, rect }) => name === label && rect?.width === frame?.w);
    return label && frame && same.length === 1 ? [[same[0].rect.x - frame.x, same[0].rect.y - frame.y]] : [];
  });
  const centres = ({ x, y, w, h }) => shifts.map(([dx, dy]) => ({ x: x + w / 2 + dx, y: y + h / 2 + dy }));
  const isControl = /button|check|radio|combo|entry|^text$|slider|spin|menu|tab$|link|switch/;
  const shown = theirs.filter(
    ({ role, frame }) =>
      isControl.test(role) && frame?.w > 1 && frame.h > 1 && centres(frame).some((at) => holds(window.rect, at)),
  );
  if (shown.length === 0) throw new Error("cua-driver's controls could not be placed");
  const controls = ours.filter(({ actions, role }) => actions.length > 0 || !/Text|Pane|Group|Document|Table|Bar$/.test(role));
  const missing = shown.filter(({ frame }) => !controls.some(({ rect }) => centres(frame).some((at) => holds(rect, at))));
  return `omits ${missing.length} of ${shown.length} ${missing.map(({ role, label }) => `${role} ${label ?? ""}`).join(", ")}`;
}

const leads = [];
const shares = [];
const remarks = [];
const peerTimes = {};
for (const [title, command] of Object.entries(programs)) {
  const { ref } = launch(...command);
  await sleep(3000);
  const { window, elements } = ask("snapshot", "--window", ref);
  const landmark = elements.find((element) => element.role === "Button" && element.name).name;
  warmUp("snapshot", "--window", ref);
  const app = await xa11y(window);
  const texts = {};
  let theirs;
  const contenders = {
    deskhand: { act: () => run("snapshot", "--window", ref) },
    xa11y: { act: () => app.dump() },
    cua: { act: async () => (theirs = await cuaState(window)).text },
  };
  // It counts through Calc's two thousand million cells.
  if (title === "Calc") delete contenders.xa11y;
  const check = (name, text) => {
    texts[name] = Buffer.byteLength(text);
    if (!text.includes(landmark)) throw new Error(`${name} did not see ${landmark} in ${title}`);
  };
  const times = await medians(contenders, check, /gtk4|Chromium/.test(title) ? 3 : 11);
  peerTimes[title] = Math.min(times.cua, times.xa11y ?? Infinity);
  leads.push(peerTimes[title] / times.deskhand);
  shares.push(texts.deskhand / texts.cua);
  row(
    title,
    ...[times.deskhand, times.xa11y, times.cua].map((time) => time?.toFixed(0) ?? "not run"),
    `${leads.at(-1).toFixed(1)}×`,
    ...[texts.deskhand, texts.cua].map((bytes) => (bytes / 1024).toFixed(1)),
    `${(100 * shares.at(-1)).toFixed(0)}%`,
  );
  remarks.push(
    `${title}: peaks at ${peakMegabytes("snapshot", "--window", ref).toFixed(1)} MB; ` +
      omitted(window, theirs.elements),
  );
  if (title !== "Calc") continue;
  // Calc drops the objects of its cells after 15 seconds, and the next read must make them again.
  const { late } = await medians({ late: { ...contenders.deskhand, prepare: () => sleep(16_000) } }, check, 3);
  remarks.push(`Calc after a pause of 16 s: ${late.toFixed(0)} ms, a lead of ${(peerTimes[title] / late).toFixed(1)}×`);
}
row("Geometric mean", "", "", "", `${geometricMean(leads).toFixed(1)}×`, "", "", `${(100 * geometricMean(shares)).toFixed(0)}%`);
console.log(`\n${remarks.join("\n")}\n`);
Object.keys(programs).forEach((title, index) =>
  console.log(`${title.padEnd(21)}${"█".repeat(Math.ceil(leads[index] / 3))} ${leads[index].toFixed(1)}×`),
);

const { find } = await medians(
  { find: { act: () => run("find", "Delete 999") } },
  (_, text) => {
    if (!text.includes('"Delete 999"')) throw new Error("find missed the last row");
  },
  5,
);
console.log(
  `find over all five: ${find.toFixed(0)} ms; the faster peer's snapshot of gtk4-widget-factory: ` +
    `${peerTimes["gtk4-widget-factory"].toFixed(0)} ms`,
);
process.exit(0);
