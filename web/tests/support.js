// Exports pages with the typein that TYPEIN names, and opens them in Chromium from `file://`.
// Every test fails on a console error, an exception in the page, or a request.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./chromium.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {Page | import("playwright-core").Frame} PageOrFrame */

/** Only a failing test waits this long. */
const PATIENCE = 60_000;
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = {
  viewport: { width: 390, height: 664 },
  deviceScaleFactor: 3,
  isMobile: true,
  hasTouch: true,
};

const folder = mkdtempSync(join(tmpdir(), "typein-web-"));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string} name */
export const pathOf = (name) => join(folder, name);

/** @param {string} name @param {string | Buffer} text */
export function write(name, text) {
  writeFileSync(pathOf(name), text);
  return name;
}

/** @param {string} name */
export const read = (name) => readFileSync(pathOf(name), "utf8");

/** Puts what `action` downloads in the tests' folder, and gives its name.
 * @param {Page} page @param {() => Promise<unknown>} action */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  await download.saveAs(pathOf(download.suggestedFilename()));
  return download.suggestedFilename();
}

const PROGRAM = process.env.TYPEIN ?? assert.fail("set TYPEIN to the command's path");

/** @param {string[]} words */
export function command(...words) {
  return execFileSync(PROGRAM, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/** What a command says on standard error. @param {string[]} words */
export function remarksOf(...words) {
  return spawnSync(PROGRAM, words, { cwd: folder, encoding: "utf8" }).stderr;
}

/** Exports a page, and gives its address. @param {string} program @param {string[]} options */
export function exportGame(program, ...options) {
  command("export", program, "-o", `${program}.html`, ...options);
  return pathToFileURL(pathOf(`${program}.html`)).href;
}

export function exportPlayground() {
  command("export", "--playground", "-o", "site");
  return pathToFileURL(pathOf("site/index.html")).href;
}

/** Runs in the page: its display refreshes only when the test says so. */
function installTestClock() {
  let [time, waiting] = [1000, /** @type {FrameRequestCallback[]} */ ([])];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  performance.now = () => time;
  addEventListener("refresh", (event) => {
    if (event instanceof CustomEvent) time += (event.detail * 1000) / 60;
    for (const callback of waiting.splice(0)) callback(time);
  });
}

/**
 * A browser profile of its own, which is checked and closed when the test ends.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions & {realTime?: boolean, site?: string}} [options]
 * `site` is the address of a folder whose files may be asked for.
 */
export async function newProfile(test, { realTime, site = "data:", ...device } = DESKTOP) {
  const context = await browser.newContext(device);
  context.setDefaultTimeout(PATIENCE);
  if (!realTime) await context.addInitScript(installTestClock);
  /** @type {string[]} */
  const faults = [];
  context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  context.on("weberror", (fault) => faults.push(String(fault.error().stack)));
  context.on("request", (request) => {
    const isThePage = request.isNavigationRequest() && request.url().startsWith("file:");
    const isOwn = ["data:", "blob:", site].some((start) => request.url().startsWith(start));
    if (!isThePage && !isOwn) faults.push(`asked ${request.url()}`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

/** @param {import("playwright-core").BrowserContext} profile @param {string} address */
export async function openIn(profile, address) {
  const page = await profile.newPage();
  await page.goto(address);
  await started(page);
  return page;
}

/** @param {import("node:test").TestContext} test @param {string} address
 * @param {Parameters<typeof newProfile>[1]} [options] */
export async function open(test, address, options) {
  return openIn(await newProfile(test, options), address);
}

/** @param {PageOrFrame} page */
export async function started(page) {
  await page.locator("#hint:not(:empty)").waitFor({ state: "attached" });
}

/** Lets so many sixtieths of a second pass. @param {PageOrFrame} page @param {number} count */
export function refresh(page, count) {
  return page.evaluate((left) => {
    // The page's first refresh only sets its clock.
    dispatchEvent(new CustomEvent("refresh", { detail: 0 }));
    // Drawing is the dearest part, so up to ten frames share a refresh.
    for (; left > 0; left -= 10) {
      dispatchEvent(new CustomEvent("refresh", { detail: Math.min(left, 10) }));
    }
  }, count);
}

/** Lets time pass until `condition` holds in the page, for at most two minutes of the machine's.
 * @param {PageOrFrame} page @param {() => unknown} condition */
export async function refreshUntil(page, condition) {
  for (let count = 0; count < 7200; count += 20) {
    await refresh(page, 20);
    if (await page.evaluate(condition)) return;
  }
  assert.fail(`never true: ${condition}`);
}

/** @param {PageOrFrame} page */
export const variables = (page) => page.evaluate(() => typein.variables());
/** @param {PageOrFrame} page */
export const screenText = (page) => page.evaluate(() => typein.text()?.join("\n") ?? "");
/** @param {PageOrFrame} page */
export const frame = (page) => page.evaluate(() => typein.state()?.frame ?? 0);

/** Waits until the element holds `text`. @param {PageOrFrame} page @param {string} selector
 * @param {string | RegExp} text */
export function shows(page, selector, text) {
  return page.locator(selector, { hasText: text }).waitFor();
}

/** Waits until this tab's storage holds `text`, which another may have written.
 * @param {Page} page @param {string} text */
export function stored(page, text) {
  const holds = (/** @type {string} */ text) => JSON.stringify(localStorage).includes(text);
  return page.waitForFunction(holds, text, { polling: 50 });
}

/** @param {Page} page */
export async function reload(page) {
  await page.reload();
  await started(page);
}

/** Types a line at BASIC's prompt, and lets it be taken. @param {Page} page @param {string} line */
export async function enter(page, line) {
  await page.keyboard.type(`${line}\n`);
  await refresh(page, 12 * line.length + 60);
}

/** Chooses a command from the toolbar's menu. @param {Page} page @param {string} label */
export async function choose(page, label) {
  await page.click("#show-menu");
  await page.locator("#commands button", { hasText: new RegExp(`^${label}`) }).click();
}

/** The middle of a pixel of a cart's picture, in the page.
 * @param {Page} page @param {number} x @param {number} y @returns {Promise<[number, number]>} */
export async function placeOf(page, x, y) {
  const box = (await page.locator("#screen").boundingBox()) ?? assert.fail("no picture");
  return [box.x + ((x + 0.5) * box.width) / 128, box.y + ((y + 0.5) * box.height) / 128];
}

/** Taps an on-screen key by its label. @param {PageOrFrame} page @param {string} label */
export function tapKey(page, label) {
  return page
    .locator("#buttons, #keyboard")
    .getByText(label, { exact: true })
    .and(page.locator(":visible"))
    .tap();
}
