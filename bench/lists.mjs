// Times a snapshot of a list, and of one ten times as long. scripts/bench runs it on a private desktop.
//   node lists.mjs DESKHAND FOLDER
import { setTimeout as sleep } from "node:timers/promises";
import { medians, row } from "./race.mjs";
import { ask, launch, peakMegabytes, run, warmUp } from "./tools.mjs";

const lists = [
  ["GTK 3, 10,000 rows", "list_gtk3", 10000, "Record 5"],
  ["GTK 4, 10,000 rows", "list_gtk4", 10000, "Record 5"],
  ["Qt 5, 10,000 rows", "list_qt", 10000, "Record 5"],
  ["GTK 3, 500 buttons in one box", "buttons_gtk3", 500, "Button 5"],
];
for (const [title, fixture, length, landmark] of lists) {
  const program = ["/usr/bin/python3", `tests/fixtures/${fixture}.py`, `${process.argv[3]}/log`];
  const windows = [length, length * 10].map((rows) => launch(...program, "--rows", `${rows}`));
  await sleep(1000);
  const snapshots = windows.map(({ ref }) => ["snapshot", "--window", ref]);
  for (const words of snapshots) warmUp(...words);
  const check = (_, text) => {
    if (!text.includes(landmark)) throw new Error(`${title} showed no rows`);
  };
  const times = await medians(snapshots.map((words) => ({ act: () => run(...words) })), check);
  const memory = snapshots.map((words) => peakMegabytes(...words));
  const cells = ([short, long], digits) =>
    [short.toFixed(digits), long.toFixed(digits), `${(long / short).toFixed(2)}×`];
  row(title, ...cells(Object.values(times), 0), ...cells(memory, 1));
  for (const { ref } of windows) ask("quit", ref, "--force");
}
process.exit(0);
