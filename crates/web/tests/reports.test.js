// Opens the pages of `profile --html` and `compare --html` in a real browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { BINARY, SCRATCH_DIRECTORY, launchBrowser } from "./support.js";

const GAME = `MODE 7, 8
DIM a(9)
FOR frame = 0 TO 20 : Advance : DrawScene : PAGE COPY 1 TO 0, B : NEXT
SUB Advance
  FOR i = 1 TO 50 : x = a(1) * a(1) * a(1) : NEXT ' <img src=x onerror="alert(1)">
END SUB
SUB DrawScene : CLS : END SUB`;

const browser = await launchBrowser();
after(() => browser.close());

/** Writes the programs in `files`, runs `command` with `--html`, and opens that page. */
async function openReport(context, command, options, files) {
  for (const [name, source] of Object.entries(files)) writeFileSync(join(SCRATCH_DIRECTORY, name), source);
  const path = join(SCRATCH_DIRECTORY, `${command}.html`);
  const commandLine = [command, "--headless", "--html", path, ...options, ...Object.keys(files)];
  execFileSync(BINARY, commandLine, { cwd: SCRATCH_DIRECTORY, stdio: "ignore" });
  const [page, problems] = [await browser.newPage(), []];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => problems.push(message.text()));
  page.on("request", (request) => request.url().startsWith("http") && problems.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(pathToFileURL(path).href);
  return page;
}

function createProgram(passCount) {
  return `n = VAL(MM.CMDLINE$)\nFOR i = 1 TO ${passCount} : NEXT`;
}

function readTexts(page, selector) {
  return page.$$eval(selector, (elements) => elements.map((element) => element.textContent));
}

async function assertFitsPhone(page) {
  await page.setViewport({ width: 375, height: 667 });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

test("a profile's table sorts, its flame graph zooms, and its advice links to the source", async (context) => {
  const page = await openReport(context, "profile", [], { "game.bas": GAME });
  await page.click("#operations th button");
  const counts = (await readTexts(page, "#operations tbody td:nth-child(2)")).map((text) => Number(text.replaceAll(",", "")));
  assert.deepEqual(counts, counts.toSorted((a, b) => b - a));

  const measureWidth = (selector) => page.$eval(selector, (element) => element.offsetWidth);
  const routine = '.flame button[title^="Advance"]';
  assert.ok((await measureWidth(routine)) < (await measureWidth(".flame")));
  await page.click(routine);
  assert.equal(await measureWidth(routine), await measureWidth(".flame"));

  assert.match((await readTexts(page, "#advice li")).join(), /a\(1\) is looked up 3 times/);
  await page.click('#advice a[href="#line-0-5"]');
  assert.match((await readTexts(page, ":target")).join(), /<img src=x/);
  assert.equal((await page.$$("#frames svg g")).length, 20);
  await assertFitsPhone(page);
});

test("a sweep's plot has its crossover where the lines cross", async (context) => {
  const files = { "square.bas": createProgram("n * n"), "linear.bas": createProgram("30 * n") };
  const page = await openReport(context, "compare", ["--sweep", "10,20,40,80"], files);
  assert.match((await readTexts(page, ".verdict"))[0], /^B overtakes A between 20 and 40/);
  const x = await page.$eval(".crossover", (line) => line.x1.baseVal.value);
  const [square, linear] = await page.$$eval("polyline", (lines) => lines.map((line) => [...line.points].map((point) => [point.x, point.y])));
  const interpolate = ([, [x0, y0], [x1, y1]]) => y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
  assert.ok(Math.abs(interpolate(square) - interpolate(linear)) < 1);
  await assertFitsPhone(page);
});

test("without a sweep, each program has a bar as long as its time", async (context) => {
  const files = { "one.bas": "FOR i = 1 TO 1000 : NEXT", "two.bas": "FOR i = 1 TO 2000 : NEXT : PRINT 1" };
  const page = await openReport(context, "compare", [], files);
  const [one, two] = await page.$$eval(".comparison rect", (bars) => bars.map((bar) => bar.getBBox().width));
  assert.ok(Math.abs(two / one - 2) < 0.2);
  assert.match((await readTexts(page, ".caveat")).join(), /output differs/);
});
