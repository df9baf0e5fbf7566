// Launches a browser, exports pages, and runs a page's module in a Node worker.
//
// MMBASIC names the binary. The player is the installed one.
// TEST_BROWSER is the command that starts Chromium, which is the default, or Firefox.

import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import puppeteer from "puppeteer-core";

export const REPOSITORY = join(import.meta.dirname, "../../..");
export const BINARY = process.env.MMBASIC ?? join(REPOSITORY, "target/debug/mmbasic");
/** The date of a deterministic run: 2020-01-01 00:00:00. */
const START_SECONDS = 1_577_836_800;
/** Gives a Node worker the two globals of a browser's that `worker.js` uses. */
const WORKER_PRELUDE = `
  const { parentPort } = require("node:worker_threads");
  const addEventListener = parentPort.addEventListener.bind(parentPort);
  const postMessage = parentPort.postMessage.bind(parentPort);
`;

const scratch = mkdtempDisposableSync(join(tmpdir(), "mmbasic-web-"));
process.on("exit", () => scratch.remove());
export const SCRATCH_DIRECTORY = scratch.path;

export function launchBrowser() {
  const command = process.env.TEST_BROWSER ?? "chromium";
  const isFirefox = command.includes("firefox");
  return puppeteer.launch({
    browser: isFirefox ? "firefox" : "chrome",
    executablePath: execFileSync("which", [command], { encoding: "utf8" }).trim(),
    args: !isFirefox && process.getuid() === 0 ? ["--no-sandbox"] : [],
  });
}

/** Runs `mmbasic export` with `exportArguments`, and returns the path of the page `name`. */
export function exportPage(name, ...exportArguments) {
  const path = join(SCRATCH_DIRECTORY, `${name}.html`);
  execFileSync(BINARY, ["export", "-o", path, ...exportArguments]);
  return path;
}

/** Exports `source` as the program `name`, and returns the path of its page. */
export function exportProgram(name, source, ...exportArguments) {
  const path = join(SCRATCH_DIRECTORY, `${name}.bas`);
  writeFileSync(path, source);
  return exportPage(name, "--exclude", "*", ...exportArguments, path);
}

/** Returns the compiled module and the worker's script, as an exported page has them. */
export function loadPlayer() {
  const page = readFileSync(exportProgram("empty", ""), "utf8");
  const getScript = (id) => {
    const start = page.indexOf(">", page.indexOf(`id="${id}"`)) + 1;
    return page.slice(start, page.indexOf("</script>", start));
  };
  const module = new WebAssembly.Module(gunzipSync(Uint8Array.fromBase64(getScript("module"))));
  return { module, script: WORKER_PRELUDE + getScript("worker") };
}

/**
 * Runs `program` headless on a card that has `files`, a map from path to contents. Returns its
 * console text, its last frame and its error report.
 */
export async function runHeadless(player, program, files, options = {}) {
  // A browser gives a worker about this much stack.
  const worker = new Worker(player.script, { eval: true, resourceLimits: { stackSizeMb: 1 } });
  const send = (request, payload = new Uint8Array()) => worker.postMessage({ ...request, payload });
  const emptyZip = Buffer.from("PK\x05\x06".padEnd(22, "\0"));
  const changes = [...files].map(([path, { length }]) => ({ path, kind: "file", size: length }));
  worker.postMessage(player.module);
  send({ type: "mount" }, emptyZip);
  send({ type: "restore", changes }, Buffer.concat([...files.values()]));
  const settings = {
    program,
    opensFileManager: false,
    commandLine: options.args ?? "",
    isFirstGeneration: options.board === "g1",
    buttons: [],
  };
  const headless = { keys: options.keys ?? "", stopAfterSeconds: options.for && Number(options.for) };
  send({ type: "start", settings, seed: Number(options.seed ?? 1), localSeconds: START_SECONDS, headless });
  if (options.input) send({ type: "paste" }, options.input);

  const { promise, resolve, reject } = Promise.withResolvers();
  const chunks = [];
  let frame;
  worker.on("error", reject).on("message", (message) => {
    if (message.type === "console") chunks.push(message.payload);
    if (message.type === "frame") frame = message;
    if (message.type === "crashed") reject(new Error(message.reason));
    if (message.type === "ended") {
      resolve({ text: Buffer.concat(chunks).toString("latin1").replaceAll("\r\n", "\n"), frame, error: message.error });
    }
  });
  return promise.finally(() => worker.terminate());
}
