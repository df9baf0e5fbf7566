// The emulated monitor, and the mouse over it.

import { getElement } from "./dom.js";
/** @import { Bytes, Send } from "./protocol.js" */
/** @typedef {{ width: number, height: number, aspect: number, payload: Bytes }} Frame */

export class Monitor {
  #canvas = getElement("screen", HTMLCanvasElement);
  /** Holds the newest frame at its own size. */
  #source = new OffscreenCanvas(1, 1);
  /** The frames since the last animation frame. Only the newest is drawn. @type {Frame[]} */
  #pendingFrames = [];
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    new ResizeObserver(() => this.#drawScaled()).observe(this.#canvas);
    this.#attachMouse();
  }

  /** @param {Frame} frame */
  queueFrame(frame) {
    if (this.#pendingFrames.push(frame) === 1) requestAnimationFrame(() => this.#drawNewestFrame());
  }

  /** Returns the screen as a PNG, at the emulated resolution. */
  takeScreenshot() {
    return this.#source.convertToBlob();
  }

  #drawNewestFrame() {
    const frames = this.#pendingFrames.splice(0);
    frames.forEach(() => this.#send({ type: "frameShown" }));
    const { width, height, aspect, payload } = /** @type {Frame} */ (frames.at(-1));
    resizeCanvas(this.#source, width, height);
    const image = new ImageData(new Uint8ClampedArray(payload.buffer), width, height);
    this.#source.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
    this.#canvas.style.setProperty("--aspect", String(aspect));
    this.#drawScaled();
    if (document.body.dataset.state === "loading") {
      document.body.dataset.state = "running";
      performance.mark("first-frame");
    }
  }

  /** Scales by the nearest integer factor. The browser's smooth scaling does the rest, which keeps
   * strokes sharp and of even width at any size. */
  #drawScaled() {
    const width = findNearestMultiple(this.#source.width, this.#canvas.clientWidth);
    const height = findNearestMultiple(this.#source.height, this.#canvas.clientHeight);
    resizeCanvas(this.#canvas, width, height);
    const context = this.#canvas.getContext("2d", { alpha: false });
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#source, 0, 0, width, height);
  }

  #attachMouse() {
    const canvas = this.#canvas;
    let heldButtons = 0;
    /** A second button's press is a `pointermove`, so every event is compared with `heldButtons`.
     * @param {PointerEvent} event */
    const report = (event) => {
      if (!event.isPrimary) return;
      const x = Math.floor((event.offsetX * this.#source.width) / canvas.clientWidth);
      const y = Math.floor((event.offsetY * this.#source.height) / canvas.clientHeight);
      if (event.type !== "pointercancel") this.#send({ type: "mouseMove", x, y });
      for (const button of [1, 2, 4].filter((mask) => (event.buttons ^ heldButtons) & mask)) {
        this.#send({ type: "mouseButton", button, isDown: (event.buttons & button) !== 0 });
      }
      heldButtons = event.buttons;
    };
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      canvas.addEventListener(type, report);
    }
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
      // Ctrl and the wheel zoom the page.
      if (event.ctrlKey) return;
      event.preventDefault();
      this.#send({ type: "mouseWheel", steps: -Math.sign(event.deltaY) });
    });
  }
}

/**
 * Returns the positive multiple of `pixels` that is nearest to `cssPixels` on this display.
 * @param {number} pixels @param {number} cssPixels
 */
function findNearestMultiple(pixels, cssPixels) {
  return pixels * Math.max(1, Math.round((cssPixels * devicePixelRatio) / pixels));
}

/**
 * Assigning a canvas's size reallocates it, even if the size is the same.
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas @param {number} width @param {number} height
 */
function resizeCanvas(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
