// Times contenders side by side.
import { setTimeout as sleep } from "node:timers/promises";

export const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
export const geometricMean = (all) => all.reduce((product, each) => product * each) ** (1 / all.length);

/** Takes turns, so that all meet the same load. The first round warms up and is dropped. */
export async function medians(contenders, check = () => {}, rounds = 21) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round <= rounds; ++round) {
    for (const [name, { prepare, act }] of Object.entries(contenders)) {
      const prepared = await prepare?.();
      await sleep(100);
      const start = performance.now();
      const result = await act(prepared);
      if (round > 0) times[name].push(performance.now() - start);
      await check(name, result);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}

export const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** Prints a row of medians, and the first contender's lead over the fastest other. */
export async function race(title, contenders, check, rounds) {
  const [ours, ...peers] = Object.values(await medians(contenders, check, rounds));
  const cells = [ours, ...peers].map((time) => time.toFixed(0));
  row(title, ...cells, `${(Math.min(...peers) / ours).toFixed(1)}×`);
}
