// Runs the repository's golden programs through the WebAssembly module.

import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { describe, test } from "node:test";
import { parseArgs } from "node:util";
import { PNG } from "pngjs";

import { REPOSITORY, loadPlayer, runHeadless } from "./support.js";

const TEST_DIRECTORY = join(REPOSITORY, "tests");
const VALUE_OPTIONS = ["for", "keys", "seed", "board", "args", "error", "status", "budget"];

const player = loadPlayer();
const allFiles = globSync(join(TEST_DIRECTORY, "**")).filter((path) => statSync(path).isFile());
const removeExtension = (path) => path.replace(/\.\w+$/, "");
const stems = allFiles.filter((path) => path.endsWith(".bas")).map(removeExtension);
const testStems = new Set(stems.filter(isTest));

function readOptions(stem) {
  const comments = readFileSync(`${stem}.bas`, "latin1").matchAll(/^' test: (--.*)/gm);
  const words = [...comments].flatMap(([, text]) => [...text.matchAll(/"(.*?)"|'(.*?)'|\S+/g)]);
  const options = Object.fromEntries(VALUE_OPTIONS.map((name) => [name, { type: "string" }]));
  const args = words.map(([word, doubleQuoted, singleQuoted]) => doubleQuoted ?? singleQuoted ?? word);
  return parseArgs({ args, options, strict: false }).values;
}

function isTest(stem) {
  const options = readOptions(stem);
  // A headless run of the player has neither a prompt nor replays. `browser.test.js` uses its prompt.
  if (options.skip || options.prompt || options.replay) return false;
  return existsSync(`${stem}.out`) || existsSync(`${stem}.png`) || "error" in options;
}

/** Returns the card that `mmbasic test` gives the program, and the program's path on it. */
function collectFiles(stem) {
  const [program, directory] = [`${stem}.bas`, dirname(stem)];
  const isFixture = (path) =>
    path.startsWith(`${directory}/`) && (path.endsWith(".inc") || !testStems.has(removeExtension(path)));
  const includes = readFileSync(program, "latin1").matchAll(/^#include "(\.\.\/.*)"/gim);
  const outerFiles = [...includes].map(([, name]) => join(directory, name));
  const root = outerFiles.length > 0 ? TEST_DIRECTORY : directory;
  const paths = [program, ...outerFiles, ...allFiles.filter(isFixture)];
  return [relative(root, program), new Map(paths.map((path) => [relative(root, path), readFileSync(path)]))];
}

describe("golden programs", { concurrency: 2 }, () => {
  assert.ok(testStems.size > 0);
  for (const stem of testStems) {
    test(relative(TEST_DIRECTORY, stem), async () => {
      const options = { ...readOptions(stem), input: existsSync(`${stem}.in`) && readFileSync(`${stem}.in`) };
      const { text, frame, error } = await runHeadless(player, ...collectFiles(stem), options);
      assert.ok(options.error ? error?.includes(options.error) : !error || options.status, error ?? "no error");
      if (existsSync(`${stem}.out`)) assert.equal(text, readFileSync(`${stem}.out`, "latin1").replaceAll("\r\n", "\n"));
      if (existsSync(`${stem}.png`)) {
        assert.ok(PNG.sync.read(readFileSync(`${stem}.png`)).data.equals(frame.payload), "the screen differs");
      }
    });
  }
});
