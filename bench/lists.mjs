// Times a snapshot of a list, and of one ten times as long. scripts/bench runs it on a private desktop.
//   node lists.mjs DESKHAND FOLDER
import { setTimeout as sleep } from "node:timers/promises";
import { medians, row } from "./race.mjs";
import { ask, launch, peakMegabytes, run } from "./tools.mjs";

for (const [title, fixture] of [["GTK 3", "gtk3"], ["GTK 4", "gtk4"], ["Qt 5", "qt"]]) {
  const program = ["/usr/bin/python3", `tests/fixtures/list_${fixture}.py`, `${process.argv[3]}/log`];
  const windows = ["10000", "100000"].map((rows) => launch(...program, "--rows", rows));
  await sleep(1000);
  const snapshots = windows.map(({ ref }) => ["snapshot", "--window", ref]);
  const check = (_, text) => {
    if (!text.includes("Record 5")) throw new Error(`${title} showed no rows`);
  };
  const times = await medians(snapshots.map((words) => ({ act: () => run(...words) })), check);
  const memory = snapshots.map((words) => peakMegabytes(...words));
  const cells = ([short, long], digits) =>
    [short.toFixed(digits), long.toFixed(digits), `${(long / short).toFixed(2)}×`];
  row(title, ...cells(Object.values(times), 0), ...cells(memory, 1));
  for (const { ref } of windows) ask("quit", ref, "--force");
}
process.exit(0);
