// Typed text is code, and the playground saves all of what it opened.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openFile, shareLink, typeNew } from "./editing.js";
import {
  command,
  downloaded,
  exportPlayground,
  open,
  pathOf,
  read,
  shows,
  write,
} from "./support.js";

/** @typedef {import("./support.js").Page} Page */

const SITE = exportPlayground();

/** @param {Page} page */
const save = (page) => downloaded(page, () => page.click("#save"));
/** @param {string} file @param {string[]} options */
const run = (file, ...options) => JSON.parse(command("run", file, "--json", ...options));

/** @param {Page} page @param {string} old @param {string} replacement */
async function edit(page, old, replacement) {
  await page.fill("#text", (await page.inputValue("#text")).replace(old, replacement));
}

/** A 35-track disk with files of one block each.
 * @param {[name: string, type: number, bytes: Buffer][]} files */
function commodoreDisk(files) {
  const [disk, directory] = [Buffer.alloc(174_848), 357 * 256];
  disk.set([18, 1, 0x41], directory);
  disk.set([0, 255], directory + 256);
  files.forEach(([name, type, bytes], index) => {
    const entry = directory + 256 + index * 32;
    disk.set([type, 1, index, ...Buffer.from(name.padEnd(16, "\xa0"), "latin1")], entry + 2);
    disk[entry + 30] = 1;
    disk.set([0, bytes.length + 1, ...bytes], index * 256);
  });
  return disk;
}

/** @param {string} name @param {string} text */
function plus4Program(name, text) {
  command("convert", write(`${name}.bas`, text), `${name}.prg`, "--machine", "plus4");
  return readFileSync(pathOf(`${name}.prg`));
}

test("a note typed into a cart is an error on its line, and every line is saved", async (t) => {
  const page = await open(t, SITE);
  await edit(page, "function _draw()", "todo fix this\n\nfunction _draw()");
  await shows(page, ".wrong", "todo fix this");
  const saved = await save(page);
  assert.equal(saved, "Billabong.p8");
  assert.ok(read(saved).includes(await page.inputValue("#text")));
});

test("a first or a last line that looks like prose is counted, and is an error", async (t) => {
  const page = await open(t, SITE);
  const code = "x=1 ".repeat(70);
  for (const text of [`${code}\ngoto_`, `cls\n${code}`]) {
    await typeNew(page, "pico8", text);
    await shows(page, "#sizes", `${text.length} characters`);
    await shows(page, "#sizes .breaks", /^tweet$/);
    await page.locator(".wrong").waitFor();
  }
  await typeNew(page, "coco", "10 CLS\nto do: the rest\n20 END");
  await shows(page, ".wrong", "to do");
  assert.equal(read(await save(page)), "10 CLS\nto do: the rest\n20 END");
});

test("a .prg is saved as one, with the bytes after its end", async (t) => {
  const page = await open(t, SITE);
  const tail = Buffer.from([0xa9, 0x2a, 0x60, 0xff]);
  write("tail.prg", Buffer.concat([plus4Program("plain", "10 scnclr:print 1\n"), tail]));
  await openFile(page, pathOf("tail.prg"), "print 1");
  await edit(page, "print 1", "print 42");
  const saved = await save(page);
  assert.equal(saved, "tail.prg");
  assert.deepEqual(readFileSync(pathOf(saved)).subarray(-4), tail);
  assert.deepEqual([run(saved).machine, run(saved).text[0].trim()], ["plus4", "42"]);
});

test("a disk is saved as one, from a link too, and other formats say what they lose", async (t) => {
  const text = '10 scnclr:open2,8,2,"level,s,r":input#2,a$:close2:print "old";a$\n';
  const disk = commodoreDisk([
    ["GAME", 0x82, plus4Program("reader", text)],
    ["LEVEL", 0x81, Buffer.from("CAVES\r")],
  ]);
  const first = await open(t, SITE);
  await openFile(first, pathOf(write("disk.d64", disk)), "level");
  await edit(first, "old", "new");
  const page = await open(t, await shareLink(first));
  const saved = await save(page);
  assert.match(saved, /\.d64$/);
  assert.deepEqual([run(saved).machine, run(saved).text[0].trim()], ["plus4", "NEWCAVES"]);
  await page.click("#save-as");
  const choice = page.locator("#sheet button", { hasText: /\.prg.*leaves out 1 other file/ });
  assert.match(command("list", await downloaded(page, () => choice.click())), /"new"/);
});

test("Save asks first when the format that it came in would lose the machine", async (t) => {
  const page = await open(t, SITE);
  await openFile(page, pathOf(write("any.bas", "10 PRINT 7\n")), "PRINT 7");
  assert.equal(await save(page), "any.bas");
  await page.selectOption("#machine", "plus4");
  await page.click("#save");
  await shows(page, "#sheet", "would not hold all");
  const choice = page.locator("#sheet button", { hasText: ".prg" });
  assert.equal(run(await downloaded(page, () => choice.click())).machine, "plus4");
});

test("a picture cart is saved as one, with its sprites", async (t) => {
  const page = await open(t, SITE);
  write("art.p8", "pico-8 cartridge\nversion 42\n__lua__\nprinth(sget(1,0))\n__gfx__\n09\n");
  command("convert", "art.p8", "art.p8.png");
  await openFile(page, pathOf("art.p8.png"), "sget");
  await edit(page, "sget", "1+sget");
  const saved = await save(page);
  assert.deepEqual([saved, run(saved).stdout], ["art.p8.png", ["10"]]);
});

test("Ctrl+S saves with Caps Lock on", async (t) => {
  const page = await open(t, SITE);
  const capitalS = { key: "S", code: "KeyS", ctrlKey: true };
  const saved = await downloaded(page, () => page.dispatchEvent("#text", "keydown", capitalS));
  assert.equal(saved, "Billabong.p8");
});
