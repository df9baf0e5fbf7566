// Access to the page's elements and embedded data.

/** @import { Bytes } from "./protocol.js" */

/**
 * Returns the element `id`, which must be an instance of `type`.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function getElement(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`#${id} is not an ${type.name}`);
  return element;
}

/** @param {string} id */
export function getText(id) {
  return getElement(id, HTMLElement).textContent;
}

/** @param {string} id @param {string} text */
export function setText(id, text) {
  getElement(id, HTMLElement).textContent = text;
}

/** @param {string} id @param {() => unknown} action */
export function onClick(id, action) {
  getElement(id, HTMLButtonElement).addEventListener("click", action);
}

/** @param {string} id @param {boolean} isPressed */
export function setPressed(id, isPressed) {
  getElement(id, HTMLButtonElement).ariaPressed = String(isPressed);
}

let noticeTimer = 0;

/** Shows `text` over the screen for a few seconds. @param {string} text */
export function showNotice(text) {
  setText("notice", text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => setText("notice", ""), 3000 + 50 * text.length);
}

/** Saves `contents` in the user's downloads. @param {string} name @param {Blob | Bytes} contents */
export function downloadFile(name, contents) {
  const href = URL.createObjectURL(contents instanceof Blob ? contents : new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Revoking it at once could cancel the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
