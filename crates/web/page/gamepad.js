// Reports the first connected gamepad.

/** @import { Send } from "./protocol.js" */

/**
 * Polls the gamepad once per animation frame while one is connected. Returns a function that
 * makes it report its state again, for a restarted machine.
 * @param {Send} send
 */
export function attachGamepad(send) {
  let reportedState = "null";
  let isPolling = false;
  const poll = () => {
    const pad = navigator.getGamepads().find(Boolean);
    const reading = pad ? { buttons: pad.buttons.map(({ value }) => value), axes: [...pad.axes] } : null;
    const state = JSON.stringify(reading);
    if (state !== reportedState) send({ type: "pad", reading });
    reportedState = state;
    isPolling = reading !== null;
    if (isPolling) requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", () => isPolling || poll());
  return () => {
    reportedState = "null";
  };
}
