// The page: connects the worker to the screen, the speaker, the input devices and the toolbar.

import { downloadFile, getElement, getText, onClick, setPressed, setText, showNotice } from "./dom.js";
import { attachGamepad } from "./gamepad.js";
import { attachKeyboard } from "./keyboard.js";
import { Machine } from "./machine.js";
import { Monitor } from "./screen.js";
import { Speaker } from "./speaker.js";
import { CardStorage } from "./storage.js";
import { attachTouchControls } from "./touch.js";
/** @import { Send, Settings } from "./protocol.js" */

/** The same as `MAX_ARCHIVE_BYTES`, so that a larger file is refused before it is read. */
const MAX_DROPPED_BYTES = 256 << 20;

const { dataset } = document.body;
/** @type {Settings} */
const settings = JSON.parse(getText("settings"));
const isComputer = settings.program === null;
/** @type {Send} */
const send = (request, payload) => machine.send(request, payload);
const speaker = new Speaker();
const storage = new CardStorage();
const resetGamepad = attachGamepad(send);
/** @type {Monitor} */
let monitor;
let report = new File([], "");

const machine = new Machine({
  frame: (frame) => monitor.queueFrame(frame),
  audio: ({ payload }) => speaker.play(payload),
  status({ text, isPaused, isFullSpeed }) {
    setText("status", text);
    setPressed("pause", isPaused);
    setPressed("full-speed", isFullSpeed);
  },
  changes: ({ changes, payload }) => storage.save(changes, payload).catch(reportStorageError),
  archive: ({ payload }) => downloadFile(`${document.title} files.zip`, payload),
  profile({ name, payload }) {
    report = new File([payload], name, { type: "text/html" });
    getElement("report", HTMLDialogElement).showModal();
  },
  notice: ({ text }) => showNotice(text),
  ended({ error }) {
    showEndPanel(error === null ? "The program has ended" : "The program failed", "", error ?? "");
  },
  crashed({ reason }) {
    machine.powerOff();
    const isStackOverflow = /call stack|too much recursion/i.test(reason);
    const cause = "The program's calls and brackets are nested too deeply for this browser's stack.";
    showEndPanel("mmbasic has stopped", isStackOverflow ? cause : "", reason);
  },
});

/** @param {string} title @param {string} text @param {string} details */
function showEndPanel(title, text, details) {
  dataset.state = "ended";
  setText("status", "");
  setText("panel-title", title);
  setText("panel-text", text);
  setText("panel-details", details);
  // A key that was pressed for the game just as it ended must not restart it.
  setTimeout(() => getElement("run-again", HTMLButtonElement).focus(), 500);
}

/** @param {unknown} error */
function reportStorageError(error) {
  showNotice(`This browser is not storing your files: download them from the menu before you leave. (${error})`);
}

async function restartMachine() {
  dataset.state = "loading";
  setText("panel-title", "Loading…");
  setText("panel-text", "");
  setText("panel-details", "");
  try {
    const [stored] = await Promise.all([storage.load().catch(reportStorageError), machine.powerOn()]);
    if (stored) send({ type: "restore", changes: stored.changes }, stored.payload);
  } catch (error) {
    return showEndPanel("The page could not start", "Its file may be incomplete.", String(error));
  }
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const now = new Date();
  const localSeconds = Math.floor(now.getTime() / 1000) - 60 * now.getTimezoneOffset();
  send({ type: "start", settings, seed, localSeconds });
  resetGamepad();
}

async function saveScreenshot() {
  downloadFile(`${document.title}.png`, await monitor.takeScreenshot());
}

async function eraseFiles() {
  if (!confirm("Erase every file that this page has saved in this browser?")) return;
  machine.powerOff();
  await storage.clear().catch(reportStorageError);
  await restartMachine();
}

/** Copies `files` to the card, and runs the program among them. @param {Iterable<File>} files */
async function openFiles(files) {
  for (const file of files) {
    if (file.size > MAX_DROPPED_BYTES) return showNotice(`${file.name} is over ${MAX_DROPPED_BYTES >> 20} MiB.`);
    const contents = await file.arrayBuffer().catch(() => null);
    if (!contents) return showNotice(`Cannot read ${file.name}. To open a directory, make a zip file of it.`);
    send({ type: "addFile", name: file.name }, new Uint8Array(contents));
  }
  send({ type: "runAddedFiles" });
}

function attachFileInput() {
  const picker = getElement("file-picker", HTMLInputElement);
  onClick("open", () => picker.click());
  picker.addEventListener("change", () => openFiles([...(picker.files ?? [])]).then(() => (picker.value = "")));
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("is-dragging", type === "dragover");
    });
  }
  addEventListener("drop", (event) => openFiles([...(event.dataTransfer?.files ?? [])]));
}

function attachToolbar() {
  // A focused button would take the game's Space and Enter.
  document.querySelector("header")?.addEventListener("mousedown", (event) => event.preventDefault());
  onClick("stop", () => send({ type: "break" }));
  onClick("pause", () => send({ type: "togglePause" }));
  onClick("profile", () => send({ type: "profile" }));
  onClick("mute", () => setPressed("mute", (speaker.isMuted = !speaker.isMuted)));
  onClick("controls", () => {
    const layouts = isComputer ? ["keyboard", "pad", "none"] : ["pad", "keyboard", "none"];
    dataset.controls = layouts[(layouts.indexOf(dataset.controls ?? "") + 1) % layouts.length];
  });
  onClick("full-screen", () => getElement("machine", HTMLElement).requestFullscreen());
  if (!document.fullscreenEnabled) getElement("full-screen", HTMLButtonElement).remove();
  onClick("show-menu", () => getElement("menu", HTMLDialogElement).showModal());
  onClick("restart", restartMachine);
  onClick("run-again", restartMachine);
  onClick("full-speed", () => send({ type: "toggleFullSpeed" }));
  onClick("screenshot", saveScreenshot);
  onClick("download", () => send({ type: "exportFiles" }));
  onClick("erase", eraseFiles);
  onClick("open-report", () => open(URL.createObjectURL(report)));
  onClick("download-report", () => downloadFile(report.name, report));
}

if (dataset.state !== "unsupported") {
  dataset.mode = isComputer ? "computer" : "game";
  const touchLayout = isComputer ? "keyboard" : "pad";
  dataset.controls = matchMedia("(pointer: coarse)").matches ? touchLayout : "none";
  monitor = new Monitor(send);
  void restartMachine();
  attachKeyboard(send, {
    F1: () => send({ type: "toggleFullSpeed" }),
    F2: () => send({ type: "togglePause" }),
    F3: saveScreenshot,
  });
  attachTouchControls(send, settings.buttons);
  attachToolbar();
  if (isComputer) attachFileInput();
}
