// Opens exported pages from disk in a real browser.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { SCRATCH_DIRECTORY, exportPage, exportProgram, launchBrowser } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

/** Opens `path`. `prepare` runs in the page before its scripts. */
async function openPage(context, path, prepare = () => {}) {
  const page = await browser.newPage();
  context.after(() => page.close());
  page.setDefaultTimeout(60_000);
  await page.evaluateOnNewDocument(prepare);
  await page.goto(pathToFileURL(path).href);
  return page;
}

function waitForState(page, state) {
  return page.waitForSelector(`body[data-state="${state}"]`);
}

/** Waits until the pixel at the centre of the screen is `color`, as in RGB(). */
function waitForColor(page, color) {
  return page.waitForFunction((expected) => {
    const canvas = document.getElementById("screen");
    const [red, green, blue] = canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data;
    return ((red << 16) | (green << 8) | blue) === expected;
  }, {}, color);
}

/** Returns the error report of a program that ends with ERROR, which is how these tests read results. */
async function readReport(page) {
  await waitForState(page, "ended");
  return page.$eval("#panel-details", (element) => element.textContent.split("\n")[0]);
}

test("a game gets input, plays sound, and keeps its files over a reload", async (context) => {
  const path = exportProgram("game", `
    IF MM.INFO(FILESIZE "score") > 0 THEN OPEN "score" FOR INPUT AS 1 : INPUT #1, s$ : ERROR "saved " + s$
    CONTROLLER MOUSE OPEN 0 : CLS RGB(BLUE)
    DO : LOOP UNTIL KEYDOWN(1) = 130 AND KEYDOWN(2) = 65
    PLAY TONE 440, 440 : CLS RGB(GREEN)
    DO : LOOP UNTIL MOUSE(L, 0)
    x = CINT(MOUSE(X, 0) / 10) : CLS RGB(RED)
    DO : LOOP UNTIL INKEY$ = " "
    OPEN "score" FOR OUTPUT AS 1 : PRINT #1, STR$(x) : CLOSE 1`);
  const page = await openPage(context, path, () => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (time) {
      window.hasPlayed ||= this.buffer.getChannelData(0).some(Boolean);
      start.call(this, time);
    };
  });
  await waitForColor(page, 0x0000ff);
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.down("A");
  await waitForColor(page, 0x00ff00);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.up("A");
  await page.waitForFunction(() => window.hasPlayed);
  await page.click("#screen");
  await waitForColor(page, 0xff0000);
  await page.click("#controls");
  await page.click("#buttons kbd");
  assert.equal(await readReport(page), "");
  await page.reload();
  assert.match(await readReport(page), /saved 40$/);
});

test("an endless loop stops, and runaway recursion is a BASIC error", async (context) => {
  const nested = `${"1 + (".repeat(16)}f(n + 1)${")".repeat(16)}`;
  const path = exportProgram("loop", `
    OPTION BREAK 0 : CLS RGB(BLUE)
    DO : IF INKEY$ = "r" THEN PRINT f(1)
    LOOP
    FUNCTION f(n) : FOR i = 1 TO 100 : x = x + i : NEXT : f = ${nested} : END FUNCTION`);
  const page = await openPage(context, path);
  await waitForColor(page, 0x0000ff);
  await page.click("#stop");
  assert.equal(await readReport(page), "");
  await page.click("#run-again");
  await waitForState(page, "running");
  await page.keyboard.press("r");
  assert.match(await readReport(page), /^Error in line 5: Too many nested SUB/);
});

test("the empty page edits and runs a program, opens a file, and profiles it", async (context) => {
  const page = await openPage(context, exportPage("computer"));
  await waitForState(page, "running");
  await page.keyboard.type('EDIT "blue.bas"\nCLS RGB(BLUE)');
  await page.keyboard.press("F2");
  await waitForColor(page, 0x0000ff);
  const path = join(SCRATCH_DIRECTORY, "red.bas");
  writeFileSync(path, "CLS RGB(RED)");
  await (await page.$("#file-picker")).uploadFile(path);
  await waitForColor(page, 0xff0000);
  await page.click("#profile");
  await page.waitForSelector("#report[open]");
  await page.reload();
  await waitForState(page, "running");
  await page.keyboard.type('RUN "blue"\n');
  await waitForColor(page, 0x0000ff);
});

test("a browser without JSPI gets a message, and markup in the title stays text", async (context) => {
  const title = "</title><script>{{data}}";
  const path = exportProgram("markup", "", "--title", title, "--args", "</script>");
  const page = await openPage(context, path, () => delete WebAssembly.Suspending);
  await waitForState(page, "unsupported");
  assert.match(await page.$eval("#panel-text", (element) => element.textContent), /lacks .* Promise Integration/);
  assert.equal(await page.title(), title);
  assert.equal(await page.$eval("#settings", (element) => JSON.parse(element.textContent).commandLine), "</script>");
});
