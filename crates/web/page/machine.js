// The page's handle on the worker, which it can terminate and replace at any time.

import { getText } from "./dom.js";
/** @import { Bytes, Handlers, Message, Notification, Request } from "./protocol.js" */

async function compileModule() {
  const compressed = new Blob([Uint8Array.fromBase64(getText("module"))]);
  const stream = compressed.stream().pipeThrough(new DecompressionStream("gzip"));
  // Streaming overlaps compilation with decompression.
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

export class Machine {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #module;
  /** @type {Worker | undefined} */
  #worker;
  #handlers;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  /** Terminates any previous worker, and starts one whose card has the packed files. */
  async powerOn() {
    this.powerOff();
    const sourceUrl = URL.createObjectURL(new Blob([getText("worker")], { type: "text/javascript" }));
    const worker = (this.#worker = new Worker(sourceUrl));
    worker.addEventListener("message", ({ data }) => worker === this.#worker && this.#dispatch(data));
    worker.addEventListener("error", ({ message }) => {
      this.#dispatch({ type: "crashed", reason: message ?? "the worker did not start", payload: new Uint8Array() });
    });
    this.#module ??= compileModule();
    this.send({ type: "mount" }, Uint8Array.fromBase64(getText("card")));
    worker.postMessage(await this.#module);
  }

  powerOff() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** Transfers `payload`, which the caller can no longer use. @param {Request} request @param {Bytes} payload */
  send(request, payload = new Uint8Array()) {
    this.#worker?.postMessage({ ...request, payload }, [payload.buffer]);
  }

  /** @param {Message<Notification>} message */
  #dispatch(message) {
    const handler = /** @type {((message: Message<Notification>) => void) | undefined} */ (this.#handlers[message.type]);
    handler?.(message);
  }
}
