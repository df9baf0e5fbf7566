// Times programs in the installed player under Node, and in the native binary that MMBASIC names.
//
// Usage: MMBASIC=target/release/mmbasic node crates/web/tests/bench.js PROGRAM.bas...

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";

import { BINARY, SCRATCH_DIRECTORY, loadPlayer, runHeadless } from "./support.js";

const RUN_COUNT = 3;
const player = loadPlayer();

/** Returns the shortest time of `run` in milliseconds, and its result. */
async function measure(run) {
  let [shortest, result] = [Infinity, undefined];
  for (let index = 0; index < RUN_COUNT; index++) {
    const start = performance.now();
    result = await run();
    shortest = Math.min(shortest, performance.now() - start);
  }
  return [shortest, result];
}

async function measureBoth(path) {
  const files = new Map([["x.bas", readFileSync(path)]]);
  const [native, expected] = await measure(() => execFileSync(BINARY, ["--headless", "--seed", "1", path]));
  const [web, { text }] = await measure(() => runHeadless(player, "x.bas", files));
  if (text !== expected.toString("latin1")) throw new Error(`${path} prints different text in the player`);
  return { native, web };
}

// `loadPlayer` wrote this empty program. Its time is the start-up, which is subtracted.
const startup = await measureBoth(join(SCRATCH_DIRECTORY, "empty.bas"));
const ratios = [];
for (const path of process.argv.slice(2)) {
  const times = await measureBoth(path);
  const [native, web] = [times.native - startup.native, times.web - startup.web];
  ratios.push(web / native);
  console.log(`${basename(path).padEnd(24)} ${native.toFixed(0)} ms native, ${web.toFixed(0)} ms, ${(web / native).toFixed(1)}x`);
}
const geometricMean = ratios.reduce((product, ratio) => product * ratio, 1) ** (1 / ratios.length);
console.log(`geometric mean ${geometricMean.toFixed(1)}x; start-up ${startup.web.toFixed(0)} ms`);
