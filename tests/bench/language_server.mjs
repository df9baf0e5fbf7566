#!/usr/bin/env node
// Times `mmbasic lsp` while a statement is typed, one character at a time, into each file.
//
// usage: language_server.mjs MMBASIC FILE...
//
// Each time is from sending a message to receiving its answer, in milliseconds: the median, then the
// maximum. Every query follows an edit, so it includes the analysis that it needs.
import { spawn } from "node:child_process";
import { EventEmitter, on } from "node:events";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";

const TYPED_TEXT = "If Abs(speed - 1) > 2 Then Print Left$(name$, 3)";
/** The lines that an editor shows. */
const VISIBLE_LINE_COUNT = 60;

class Client {
  #messages = new EventEmitter();
  #input = Buffer.alloc(0);

  /** @param {string} executable */
  constructor(executable) {
    this.server = spawn(executable, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
    this.server.stdout.on("data", (bytes) => this.#receive(bytes));
  }

  /** @param {Buffer} bytes */
  #receive(bytes) {
    this.#input = Buffer.concat([this.#input, bytes]);
    for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(this.#input.toString("latin1", 0, 40))); ) {
      const end = header[0].length + Number(header[1]);
      if (this.#input.length < end) {
        return;
      }
      this.#messages.emit("message", JSON.parse(this.#input.toString("utf8", header[0].length, end)));
      this.#input = this.#input.subarray(end);
    }
  }

  /**
   * Sends `message`, and returns the milliseconds until a message arrives that satisfies `isAnswer`.
   * @param {object} message
   * @param {(answer: any) => boolean} isAnswer
   */
  async measure(message, isAnswer) {
    const [body, answers] = [JSON.stringify({ jsonrpc: "2.0", ...message }), on(this.#messages, "message")];
    const start = performance.now();
    this.server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    for await (const [answer] of answers) {
      if (answer.error) {
        throw new Error(answer.error.message);
      }
      if (isAnswer(answer)) {
        break;
      }
    }
    return performance.now() - start;
  }

  /** @type {(method: string, params: object) => Promise<number>} */
  measureRequest = (method, params) => this.measure({ id: 1, method, params }, (answer) => answer.id === 1);
}

/** @type {(executable: string, path: string) => Promise<Record<string, string>>} */
async function measureFile(executable, path) {
  const client = new Client(executable);
  const lines = readFileSync(path, "utf8").split(/\r?\n/);
  const [uri, line] = [pathToFileURL(path).href, Math.floor(lines.length / 2)];
  /** @type {(method: string, version: number, params: object) => Promise<number>} */
  const measureEdit = (method, version, params) =>
    client.measure({ method, params }, (answer) => answer.params?.version === version);
  await client.measureRequest("initialize", { capabilities: {} });
  const textDocument = { uri, version: 0, text: lines.join("\n") };
  /** @type {Record<string, number[]>} */
  const times = { open: [await measureEdit("textDocument/didOpen", 0, { textDocument })] };
  const range = { start: { line, character: 0 }, end: { line: line + VISIBLE_LINE_COUNT, character: 0 } };
  for (let version = 1; version <= TYPED_TEXT.length; version++) {
    const contentChanges = [{ text: lines.toSpliced(line, 0, TYPED_TEXT.slice(0, version)).join("\n") }];
    const change = { textDocument: { uri, version }, contentChanges };
    (times.diagnostics ??= []).push(await measureEdit("textDocument/didChange", version, change));
    const query = ["completion", "inlayHint", "semanticTokens/full"][version % 3];
    const params = { textDocument: { uri }, position: { line, character: version }, range };
    (times[query] ??= []).push(await client.measureRequest(`textDocument/${query}`, params));
  }
  client.server.stdin.end();
  const summarize = (/** @type {number[]} */ samples) =>
    [samples.toSorted((a, b) => a - b)[samples.length >> 1], Math.max(...samples)].map(Math.round).join(" / ");
  return Object.fromEntries(Object.entries(times).map(([name, samples]) => [name, summarize(samples)]));
}

const [executable, ...paths] = process.argv.slice(2);
/** @type {Record<string, Record<string, string>>} */
const table = {};
for (const path of paths) {
  table[basename(path)] = await measureFile(executable, path);
}
console.table(table);
