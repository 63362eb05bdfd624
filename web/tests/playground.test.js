import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  command,
  exportPlayground,
  newProfile,
  open,
  openIn,
  PHONE,
  pathOf,
  refresh,
  refreshUntil,
  screenText,
  shows,
  started,
  variables,
  write,
} from "./support.js";

/** @typedef {import("./support.js").Page} Page */

const SITE = exportPlayground();
const SPRITE_CART =
  "pico-8 cartridge\nversion 42\n__lua__\nfunction _draw()c=sget(1,0)end\n__gfx__\n09\n";

/** @param {Page} page @param {string} machine @param {string} text */
async function typeNew(page, machine, text) {
  await page.click("#programs");
  await page.getByText("New program").click();
  await page.selectOption("#machine", machine);
  await page.fill("#text", text);
}

/** @param {Page} page @param {string} selector @param {string} name @param {Buffer} bytes */
async function drop(page, selector, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    { name, bytes: [...bytes] },
  );
  await page.dispatchEvent(selector, "drop", { dataTransfer });
}

/** @param {Page} page @param {string} text */
async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+v");
}

/** @param {Page} page */
async function shareLink(page) {
  await page.click("#share");
  return page.getByLabel("Link", { exact: true }).inputValue();
}

test("each built-in game opens, with its credit", async (t) => {
  const page = await open(t, SITE);
  for (const title of ["Lite Psycle", "Cheap LCD", "Billabong"]) {
    await page.locator("#games").getByText(title).click();
    await refresh(page, 30);
    await shows(page, "#title", title);
    assert.ok(await page.locator("#problem").isHidden());
  }
  await shows(page, "footer", /dredds.*Captain Computer.*RoePipi.*not affiliated/s);
});

test("typing is counted as it comes, and never reaches the game", async (t) => {
  const page = await open(t, SITE);
  await typeNew(page, "pico8", "n=0 function _update()n|=btn()end\n");
  await page.keyboard.press("Control+Enter");
  await refresh(page, 10);
  await page.keyboard.type("zx=1");
  await page.keyboard.press("ArrowLeft");
  await refresh(page, 20);
  assert.equal((await variables(page)).n, "0");
  await shows(page, "#sizes", "38 characters, 13 tokens");
  await page.click("#screen");
  await page.keyboard.press("x");
  await refresh(page, 10);
  assert.equal((await variables(page)).n, "32");
});

test("errors are shown at their line, before and during a run", async (t) => {
  const page = await open(t, SITE);
  await typeNew(page, "pico8", "cls()\nx=)\nflip()");
  await shows(page, ".wrong", "x=)");
  await page.fill("#text", "cls()\nx=1\nflip()");
  await page.locator("#problem").waitFor({ state: "hidden" });
  await typeNew(page, "coco", "10 CLS\n\n20 PRINT 1/0\n30 END");
  await page.click("#run");
  await refreshUntil(page, () => typein.state()?.problem);
  await shows(page, ".wrong", "20 PRINT 1/0");
  await shows(page, "#problem", "?/0 ERROR IN 20");
  await page.click("#problem");
  await page.keyboard.type("1");
  assert.match(await page.inputValue("#text"), /\n120 PRINT/);
});

test("a share link holds the whole program, and opens on a phone as the game", async (t) => {
  const page = await open(t, SITE);
  await drop(page, "#text", "sprite.p8", Buffer.from(SPRITE_CART));
  await shows(page, "#title", "sprite");
  const hostile = "</script><img src=x onerror=alert(1)>\"'";
  await page.fill("#name", hostile);
  const phone = await open(t, await shareLink(page), PHONE);
  await refresh(phone, 10);
  assert.equal((await variables(phone)).c, "9");
  await shows(phone, "#title", hostile);
  await phone.tap("#flip");
  await shows(phone, "#sizes", "tokens");
  assert.equal(await phone.inputValue("#text"), await page.inputValue("#text"));
  assert.equal(await phone.locator("img").count(), 0);
  await phone.tap("#strip");
  await refresh(phone, 10);
  assert.equal((await variables(phone)).c, "0");
});

test("a damaged link gives a message, and a playground that works", async (t) => {
  const link = await shareLink(await open(t, SITE));
  const page = await open(t, link.slice(0, -9));
  await shows(page, "#notice", "damaged or cut short");
  await shows(page, "#title", "Billabong");
  await page.goto(link.replace("#v1.", "#v7."));
  await shows(page, "#notice", "version 7");
});

test("text outlives a reload, another program and another tab", async (t) => {
  const profile = await newProfile(t);
  const page = await openIn(profile, SITE);
  await typeNew(page, "pico8", "one=1");
  await page.reload();
  await started(page);
  assert.equal(await page.inputValue("#text"), "one=1");
  const tab = await openIn(profile, page.url());
  await tab.fill("#text", "two=2");
  await page.waitForFunction(() => JSON.stringify(localStorage).includes("two=2"), 0, {
    polling: 50,
  });
  await page.fill("#text", "three=3");
  await page.locator("#games").getByText("Cheap LCD").click();
  await page.click("#programs");
  await shows(page, "#sheet", "three=3");
  await page.getByText("two=2").click();
  assert.equal(await page.inputValue("#text"), "two=2");
});

test("a draft in format version 1 opens", async (t) => {
  const page = await open(t, SITE);
  const fixture = `{"format":"typein-draft","version":1,"changed":1,"storeKey":"k",
    "draft":{"name":"Old","machine":"plus4","text":"10 ?6*7"}}`;
  await page.evaluate((text) => localStorage.setItem("typein.draft.old", text), fixture);
  await page.goto(`${SITE}#draft.old`);
  await shows(page, "#title", "Old");
  await refreshUntil(page, () => typein.text()?.includes(" 42"));
});

test("a Commodore 16 stays one when its data is left out", async (t) => {
  const page = await open(t, SITE);
  const text = "10 ?fre(0)<16384";
  const draft = { name: "Small", machine: "plus4", text, data: "AQI=", smallRam: true };
  const kept = JSON.stringify({ format: "typein-draft", version: 1, storeKey: "k", draft });
  await page.evaluate((json) => localStorage.setItem("typein.draft.small", json), kept);
  await page.goto(`${SITE}#draft.small`);
  await shows(page, "#title", "Small");
  await page.click("#strip");
  await refreshUntil(page, () => typein.state()?.isAtPrompt);
  assert.match(await screenText(page), /^-1$/m);
});

test("where the browser keeps nothing, text is guarded and can be saved", async (t) => {
  const profile = await newProfile(t);
  await profile.addInitScript(() => {
    Object.defineProperty(window, "localStorage", { get: () => JSON.parse("forbidden") });
  });
  const page = await openIn(profile, SITE);
  await typeNew(page, "coco", "10 PRINT 1");
  await shows(page, "#notice", "will not keep your text");
  page.once("dialog", (question) => question.dismiss());
  await page.locator("#games").getByText("Cheap LCD").click();
  const [saved] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.equal(saved.suggestedFilename(), "program.bas");
  assert.equal(readFileSync(await saved.path(), "utf8"), "10 PRINT 1");
});

test("a pasted listing is mended, and its machine found", async (t) => {
  const page = await open(t, SITE);
  await page.focus("#text");
  await page.keyboard.press("Control+a");
  await paste(page, "Try this:\n\n10 CLS:PRINT@32,“HELLO”\n20 A$=INKEY$:GOTO 20\n");
  await shows(page, "#title", "Pasted listing");
  await refresh(page, 60);
  assert.match(await screenText(page), /HELLO/);
  await shows(page, "#remarks", /quotes/);
});

test("tapes, disks and picture carts can be dropped, and other files are refused", async (t) => {
  const page = await open(t, SITE);
  write("cart.p8", SPRITE_CART);
  write("coco.bas", "10 CLS:PRINT@32,A$:A$=INKEY$\n");
  write("plus4.bas", "10 scnclr:getkey a$\n");
  for (const [from = "", to = "", wanted = ""] of [
    ["cart.p8", "a.p8.png", "sget(1,0)"],
    ["coco.bas", "a.cas", "INKEY$"],
    ["plus4.bas", "a.d64", "getkey"],
  ]) {
    command("convert", from, to);
    await drop(page, "#stage", to, readFileSync(pathOf(to)));
    await shows(page, "#rows", wanted);
  }
  await page.setInputFiles("#file", {
    name: "a.zip",
    mimeType: "",
    buffer: Buffer.from("PK\x03\x04\0\0"),
  });
  await page.locator("#notice").waitFor();
  await shows(page, "#rows", "getkey");
});

test("the deepest nesting that a cart may have fits the module's stack", async (t) => {
  const page = await open(t, SITE);
  await typeNew(page, "pico8", `x=${"(function()return{".repeat(3000)}`);
  await page.locator("#problem").waitFor();
  await typeNew(page, "coco", `10 X=${"(".repeat(240)}1`);
  await page.click("#run");
  await refreshUntil(page, () => typein.state()?.problem);
});
