// The on-screen controls: a direction pad with buttons, and a keyboard. A phone's own keyboard
// cannot hold a key down, and has no Esc, cursor or function keys.

import { getElement } from "./dom.js";
import { sendKey } from "./keyboard.js";
/** @import { Send } from "./protocol.js" */

/** Each key's name. Two characters are those without and with Shift, unless they name a function key. */
const KEYBOARD_ROWS = [
  "esc F1 F2 F3 F4 F5 [{ ]} \\| backspace",
  "1! 2@ 3# 4$ 5% 6^ 7& 8* 9( 0)",
  "qQ wW eE rR tT yY uU iI oO pP",
  "aA sS dD fF gG hH jJ kK lL enter",
  "shift zZ xX cC vV bB nN mM Up =+",
  "ctrl \"' :; ,< .> space /? -_ Left Down Right",
];
/** @type {Record<string, string>} */
const KEY_LABELS = {
  backspace: "⌫", enter: "Enter", shift: "⇧", ctrl: "Ctrl", esc: "Esc", tab: "Tab", space: "Space",
  up: "↑", down: "↓", left: "←", right: "→",
};
/** The fraction of the direction pad's radius within which a touch presses nothing. */
const DEAD_ZONE = 0.2;
/** A direction is pressed within 60° of its axis, so a diagonal is narrower than an axis. */
const MIN_DIRECTION_COSINE = 0.5;

/** @param {Send} send @param {string[]} buttonNames */
export function attachTouchControls(send, buttonNames) {
  attachDirectionPad(send);
  const buttons = buttonNames.map((name) => {
    const button = createKey(name);
    trackPointer(button, (event) => setKey(send, button, event && name));
    return button;
  });
  getElement("buttons", HTMLElement).append(...buttons);
  attachOnScreenKeyboard(send);
}

/** @param {string} name */
function getLabel(name) {
  return KEY_LABELS[name.toLowerCase()] ?? name;
}

/** @param {string} name */
function createKey(name) {
  return Object.assign(document.createElement("kbd"), { textContent: getLabel(name) });
}

/**
 * Presses the key `name`, or releases it if that is null, unless `element` is already in that state.
 * @param {Send} send @param {Element} element @param {string | null} name
 */
function setKey(send, element, name) {
  if (element.classList.contains("down") === (name !== null)) return;
  element.classList.toggle("down");
  sendKey(send, element, name);
}

/**
 * Calls `onChange` with each position of a pointer that went down on `element`, then with null.
 * @param {HTMLElement} element @param {(event: PointerEvent | null) => void} onChange
 */
function trackPointer(element, onChange) {
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    onChange(event);
  });
  element.addEventListener("pointermove", (event) => element.hasPointerCapture(event.pointerId) && onChange(event));
  element.addEventListener("lostpointercapture", () => onChange(null));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** @param {Send} send */
function attachDirectionPad(send) {
  const pad = getElement("directions", HTMLElement);
  const directions = Object.entries({ up: [0, -1], left: [-1, 0], right: [1, 0], down: [0, 1] })
    .map(([name, axis]) => ({ name, axis, key: pad.appendChild(createKey(name)) }));
  trackPointer(pad, (event) => {
    const { left, top, width, height } = pad.getBoundingClientRect();
    const x = event ? (2 * (event.clientX - left)) / width - 1 : 0;
    const y = event ? (2 * (event.clientY - top)) / height - 1 : 0;
    const distance = Math.hypot(x, y);
    for (const { name, axis, key } of directions) {
      const isPressed = distance > DEAD_ZONE && x * axis[0] + y * axis[1] > MIN_DIRECTION_COSINE * distance;
      setKey(send, key, isPressed ? name : null);
    }
  });
}

/** Shift and Ctrl stay down until the next key is released. @param {Send} send */
function attachOnScreenKeyboard(send) {
  /** @type {Record<string, HTMLElement>} */
  const modifiers = {};
  /** @param {string} word */
  const createKeyboardKey = (word) => {
    const isPair = word.length === 2 && !/^(F\d|Up)$/.test(word);
    const [plain, shifted] = isPair ? word : [word, word];
    const key = createKey(plain);
    key.dataset.name = plain;
    if (shifted.toLowerCase() !== plain.toLowerCase()) key.dataset.shifted = shifted;
    if (word === "shift" || word === "ctrl") {
      modifiers[word] = key;
      key.addEventListener("pointerdown", () => setKey(send, key, key.classList.contains("down") ? null : word));
      return key;
    }
    trackPointer(key, (event) => {
      setKey(send, key, event && (modifiers.shift.classList.contains("down") ? shifted : plain));
      if (!event) Object.values(modifiers).forEach((modifier) => setKey(send, modifier, null));
    });
    return key;
  };
  for (const row of KEYBOARD_ROWS) {
    const keys = row.split(" ").map(createKeyboardKey);
    getElement("keyboard", HTMLElement).appendChild(document.createElement("div")).append(...keys);
  }
}
