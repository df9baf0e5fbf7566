// Translates the browser's key events to the key names of `--keys` scripts.

/** @import { Send } from "./protocol.js" */

/** By `KeyboardEvent.code`, because `key` does not tell left from right. @type {Record<string, string>} */
const MODIFIER_NAMES = {
  ShiftLeft: "shift", ShiftRight: "rshift", ControlLeft: "ctrl", ControlRight: "rctrl",
  AltLeft: "alt", AltRight: "ralt", MetaLeft: "gui", MetaRight: "rgui",
};

/** The id of each physical or on-screen key that has been pressed. @type {Map<unknown, number>} */
const keyIds = new Map();

/**
 * Sends a press of the key `name`, or a release if that is null. `source` identifies the physical
 * or on-screen key, and ties the release to the press.
 * @param {Send} send @param {unknown} source @param {string | null} name
 */
export function sendKey(send, source, name) {
  const id = keyIds.get(source) ?? keyIds.size;
  keyIds.set(source, id);
  send(name === null ? { type: "keyUp", id } : { type: "keyDown", id, name });
}

/**
 * Returns the name of the pressed key. The worker ignores a name that a CMM2 has no key for.
 * @param {Pick<KeyboardEvent, "code" | "key" | "altKey">} event
 */
export function translateKey({ code, key, altKey }) {
  if (code in MODIFIER_NAMES) return MODIFIER_NAMES[code];
  if (key === " ") return "space";
  // WASD has to work in a Cyrillic layout, and Alt with a letter types a symbol on macOS.
  const isNonLatin = /^(?!\p{Script=Latin})\p{Letter}$/u.test(key) || (altKey && key > "~");
  if (isNonLatin && code.startsWith("Key")) return code.slice(3).toLowerCase();
  return key.replace(/^Arrow/, "");
}

function isCapturing() {
  return document.body.dataset.state === "running" && !document.querySelector("dialog[open]");
}

/**
 * Sends keys and pasted text to the machine. `shortcuts` has the actions of Ctrl+Shift with a key.
 * @param {Send} send @param {Record<string, () => unknown>} shortcuts
 */
export function attachKeyboard(send, shortcuts) {
  addEventListener("keydown", (event) => {
    if (!isCapturing()) return;
    const isShortcut = event.ctrlKey && event.shiftKey;
    if (isShortcut && event.key in shortcuts) {
      event.preventDefault();
      if (!event.repeat) shortcuts[event.key]();
    } else if (event.code in MODIFIER_NAMES || !(isShortcut || event.metaKey)) {
      event.preventDefault();
      // The machine generates its own repeats.
      if (!event.repeat) sendKey(send, event.code, translateKey(event));
    }
  });
  addEventListener("keyup", (event) => sendKey(send, event.code, null));
  addEventListener("blur", () => send({ type: "releaseAll" }));
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && isCapturing()) send({ type: "paste" }, new TextEncoder().encode(text));
  });
}
