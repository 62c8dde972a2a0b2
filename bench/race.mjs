// Times contenders side by side, and prints a row of medians.
import { setTimeout as sleep } from "node:timers/promises";

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** Takes turns, so that all meet the same load. The first round warms up and is dropped. */
export async function race(title, contenders, check = () => {}, rounds = 21) {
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
  const [ours, ...peers] = Object.values(times).map(median);
  const cells = [ours, ...peers].map((time) => time.toFixed(0));
  const lead = (Math.min(...peers) / ours).toFixed(1);
  console.log(`| ${title} | ${cells.join(" | ")} | ${lead}× |`);
}
