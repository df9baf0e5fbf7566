// The worker: runs the WebAssembly module, and carries its messages to and from the page.
//
// The interpreter never returns while a program runs. Instead its `suspend` import suspends the
// whole stack through JSPI, and the page's messages arrive meanwhile.

/** @import { Message, Request } from "./protocol.js" */

/** The requests that the module has not read, as alternate headers and payloads.
 * @type {Uint8Array[]} */
const inbox = [];
const timerChannel = new MessageChannel();

/**
 * Resolves after `milliseconds`. It ends with a message and not in a timer's callback, because
 * nested timers are clamped to 4 ms.
 * @param {number} milliseconds
 */
function suspend(milliseconds) {
  return new Promise((resolve) => {
    timerChannel.port1.addEventListener("message", resolve, { once: true });
    const resume = () => timerChannel.port2.postMessage(null);
    if (milliseconds > 0) setTimeout(resume, Math.ceil(milliseconds));
    else resume();
  });
}

/** @param {WebAssembly.Module} module */
async function runModule(module) {
  /** @type {(address: number, length: number) => Uint8Array} */
  const viewMemory = (address, length) =>
    new Uint8Array(/** @type {WebAssembly.Memory} */ (exports.memory).buffer, address >>> 0, length);
  const decoder = new TextDecoder();
  /** @type {(...addressesAndLengths: [number, number, number, number]) => void} */
  const post = (headerAddress, headerLength, payloadAddress, payloadLength) => {
    const header = JSON.parse(decoder.decode(viewMemory(headerAddress, headerLength)));
    const payload = viewMemory(payloadAddress, payloadLength).slice();
    postMessage({ ...header, payload }, { transfer: [payload.buffer] });
  };
  /** @type {(address: number, length: number) => void} */
  const receive = (address, length) => viewMemory(address, length).set(inbox.shift() ?? []);
  const worker = {
    read_clock: () => performance.now(),
    suspend: new WebAssembly.Suspending(suspend),
    post,
    peek_length: () => inbox[0]?.length ?? -1,
    receive,
  };
  const { exports } = await WebAssembly.instantiate(module, { worker });
  await WebAssembly.promising(exports.run_player)();
}

timerChannel.port1.start();
addEventListener("message", (/** @type {MessageEvent<WebAssembly.Module | Message<Request>>} */ { data }) => {
  if ("payload" in data) {
    const { payload, ...header } = data;
    inbox.push(new TextEncoder().encode(JSON.stringify(header)), payload);
  } else {
    runModule(data).catch((error) => postMessage({ type: "crashed", reason: String(error) }));
  }
});
