// Audio output. Each block of samples is scheduled to start exactly where the previous one ends.
// An AudioWorklet would need a secure context, which a page from a plain HTTP host is not.

import { showNotice } from "./dom.js";
/** @import { Bytes } from "./protocol.js" */

const SAMPLE_RATE = 44_100;
/** The delay before a sound starts, which absorbs late blocks. */
const LATENCY_FRAMES = 0.08 * SAMPLE_RATE;
/** A block that is due sooner would start late, and overlap the next. */
const MIN_QUEUED_FRAMES = 1024;
/** Blocks are dropped beyond this backlog, which keeps sound in step with the picture at full speed. */
const MAX_QUEUED_FRAMES = 4 * LATENCY_FRAMES;

export class Speaker {
  isMuted = false;
  /** @type {AudioContext | undefined} */
  #context;
  /** The index, on the context's clock, of the frame after the last scheduled one. */
  #nextFrameIndex = 0;
  #isDraining = false;
  #hasAskedForGesture = false;

  /** Plays `bytes`, which hold interleaved 16-bit stereo samples. @param {Bytes} bytes */
  play(bytes) {
    const samples = new Int16Array(bytes.buffer);
    const context = this.#context ?? this.#openIfAudible(samples);
    if (this.isMuted || !context) return;
    // A context whose device is still starting has a clock that stands still, so blocks queue up.
    const currentFrameIndex = Math.ceil(context.currentTime * SAMPLE_RATE);
    const queuedFrames = this.#nextFrameIndex - currentFrameIndex;
    if (context.state !== "running") context.resume().catch(() => {});
    // Draining the whole excess costs one click, where staying at the limit would cost many.
    this.#isDraining = queuedFrames > (this.#isDraining ? LATENCY_FRAMES : MAX_QUEUED_FRAMES);
    if (this.#isDraining) return;
    if (queuedFrames < MIN_QUEUED_FRAMES) this.#nextFrameIndex = currentFrameIndex + LATENCY_FRAMES;

    const buffer = context.createBuffer(2, samples.length / 2, SAMPLE_RATE);
    for (const channel of [0, 1]) {
      const output = buffer.getChannelData(channel);
      for (let index = 0; index < output.length; index++) output[index] = samples[2 * index + channel] / 32_768;
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#nextFrameIndex / SAMPLE_RATE);
    this.#nextFrameIndex += buffer.length;
  }

  /** A browser allows sound only after a click or a key. @param {Int16Array} samples */
  #openIfAudible(samples) {
    if (this.isMuted || !samples.some(Boolean)) return undefined;
    if (navigator.userActivation.hasBeenActive) {
      this.#context = new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: "playback" });
    } else if (!this.#hasAskedForGesture) {
      this.#hasAskedForGesture = true;
      showNotice("Click, tap or press a key to hear the sound.");
    }
    return this.#context;
  }
}
