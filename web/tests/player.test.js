import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { launch } from "./chromium.js";
import {
  choose,
  command,
  downloaded,
  exportGame,
  frame,
  newProfile,
  open,
  openIn,
  PHONE,
  pathOf,
  placeOf,
  read,
  refresh,
  refreshUntil,
  screenText,
  shows,
  tapKey,
  variables,
  write,
} from "./support.js";

/** Counts each button's presses, and notes the last click. */
const CART = exportGame(
  write(
    "probe.p8",
    `pico-8 cartridge
version 42
__lua__
cartdata"probe" poke(0x5f2d,1)
starts=dget(0)+1 dset(0,starts) presses="" held=0
function _update()
 for b=0,5 do if(btn(b) and held&1<<b==0)presses..=b
 end
 held=btn()
 if(stat(34)>0)click=stat(34)*1000+stat(32) clicky=stat(33)
end
function _draw()
 fillp(0x5a5a) rectfill(0,0,127,127,0x87)
end
`,
  ),
);

/** @param {import("./support.js").Page} page */
async function presses(page) {
  await refresh(page, 12);
  return (await variables(page)).presses?.replaceAll('"', "");
}

test("a press between two frames is not lost, and Tab is not trapped", async (t) => {
  const page = await open(t, CART);
  await refresh(page, 10);
  for (const key of ["ArrowLeft", "ArrowDown", "z", "x", "x"]) {
    await page.keyboard.press(key);
    await refresh(page, 5);
  }
  assert.equal(await presses(page), "03455");
  await page.keyboard.press("Shift+Tab");
  assert.equal(await page.evaluate(() => document.activeElement?.id), "full-screen");
});

test("keys come up when the page loses the keyboard", async (t) => {
  const page = await open(t, CART);
  await page.keyboard.down("ArrowRight");
  await refresh(page, 20);
  assert.equal((await variables(page)).held, "2");
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await refresh(page, 10);
  assert.equal((await variables(page)).held, "0");
});

test("a click and a tap land on their pixel", async (t) => {
  const [desktop, phone] = [await open(t, CART), await open(t, CART, PHONE)];
  for (const page of [desktop, phone]) await refresh(page, 10);
  await desktop.mouse.click(...(await placeOf(desktop, 127, 3)), { button: "right" });
  await phone.touchscreen.tap(...(await placeOf(phone, 9, 100)));
  for (const [page, expected] of /** @type {const} */ ([
    [desktop, ["2127", "3"]],
    [phone, ["1009", "100"]],
  ])) {
    await refresh(page, 6);
    const { click, clicky } = await variables(page);
    assert.deepEqual([click, clicky], expected);
  }
});

test("two fingers hold a diagonal and a button, and slide to another direction", async (t) => {
  const page = await open(t, CART, PHONE);
  await page.tap("#controls");
  const session = await page.context().newCDPSession(page);
  const pad = (await page.locator("#pad").boundingBox()) ?? assert.fail();
  const button = (await page.locator("#main-keys button").last().boundingBox()) ?? assert.fail();
  /** @param {"touchStart" | "touchMove" | "touchEnd"} type @param {number} expected @param {number[]} place */
  const touch = async (type, expected, [x = 0, y = 0] = []) => {
    const thumb = { id: 0, x: pad.x + pad.width * x, y: pad.y + pad.height * y };
    const touchPoints =
      type === "touchEnd" ? [] : [thumb, { id: 1, x: button.x + 36, y: button.y + 36 }];
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await refresh(page, 12);
    assert.equal((await variables(page)).held, String(expected), type);
  };
  await touch("touchStart", 2 | 4 | 32, [0.8, 0.2]);
  await touch("touchMove", 1 | 32, [0.1, 0.5]);
  await touch("touchEnd", 0);
});

test("a cart for two has a pad each, and a way to its menu without them", async (t) => {
  const code = "poke(0x5f2d,1)seen=0 function _update()seen|=btn()x=stat(32)y=btn(0,1)end";
  const page = await open(t, exportGame(write("two.lua", code), "--machine", "pico8"), PHONE);
  assert.ok(await page.getByText("MENU", { exact: true }).isVisible());
  for (let mode = 0; mode < 2; mode++) await page.tap("#controls");
  await refresh(page, 10);
  for (const key of ["#ArrowUp", "#second-pad i >> nth=0", "#second-keys button >> nth=1"]) {
    await page.tap(key);
    await refresh(page, 10);
  }
  assert.equal((await variables(page)).seen, String(4 | ((1 | 32) << 8)));
});

test("a gamepad's stick and buttons reach the cart", async (t) => {
  const page = await open(t, CART);
  await page.evaluate(() => {
    const gamepad = { axes: [-0.9, 0.2], buttons: [{ pressed: true }] };
    Object.assign(navigator, { getGamepads: () => [null, gamepad] });
  });
  assert.equal(await presses(page), "04");
});

test("an axis that rests at one end, in an unknown layout, holds no direction", async (t) => {
  const page = await open(t, CART);
  for (const [axes, expected] of [
    [[-1, -1], ""],
    [[0, -1], ""],
    [[1, -1], "1"],
  ]) {
    await page.evaluate((axes) => {
      Object.assign(navigator, { getGamepads: () => [{ mapping: "", axes, buttons: [] }] });
    }, axes);
    assert.equal(await presses(page), expected);
  }
});

test("keys, clicks and buttons are dropped while it is paused or behind a dialog", async (t) => {
  const page = await open(t, CART);
  for (const key of ["F2", "F1"]) {
    await refresh(page, 10);
    await page.keyboard.press(key);
    await page.keyboard.press("x");
    if (key === "F2") await page.mouse.click(...(await placeOf(page, 9, 9)));
    for (const pressed of [true, false]) {
      await page.evaluate((pressed) => {
        Object.assign(navigator, { getGamepads: () => [{ axes: [], buttons: [{ pressed }] }] });
      }, pressed);
      await refresh(page, 5);
    }
    await page.keyboard.press(key);
    const paused = await frame(page);
    assert.equal(await presses(page), "");
    assert.ok((await frame(page)) > paused);
    assert.equal((await variables(page)).click, undefined);
  }
});

test("the Rewind button works from the keyboard", async (t) => {
  const page = await open(t, CART);
  await refresh(page, 100);
  await page.focus("#rewind");
  await page.keyboard.down("Space");
  await refresh(page, 10);
  await page.keyboard.up("Space");
  assert.ok((await frame(page)) < 95);
  await refresh(page, 1);
  assert.equal(await page.evaluate(() => typein.state()?.isRewinding), false);
});

test("pause, step, rewind and restart", async (t) => {
  const page = await open(t, CART);
  await refresh(page, 100);
  await page.keyboard.press("z");
  assert.equal(await presses(page), "4");
  await page.click("#pause");
  const paused = await frame(page);
  await page.keyboard.press("F3");
  await refresh(page, 10);
  assert.equal(await frame(page), paused + 1);
  await page.hover("#rewind");
  await page.mouse.down();
  await refresh(page, 20);
  await page.mouse.up();
  assert.equal(await presses(page), "");
  await shows(page, "#state", "Paused");
  // Space must not press the button that was last clicked.
  await page.click("#restart");
  await refresh(page, 10);
  await page.keyboard.press("Space");
  await page.keyboard.press("x");
  assert.equal(await presses(page), "5");
  assert.equal((await variables(page)).starts, "2");
});

test("every pixel is the same size, at a display's own density", async (t) => {
  for (const density of [1.25, 2.625]) {
    // An emulated density rounds to CSS pixels, which a real one does not.
    const browser = await launch(`--force-device-scale-factor=${density}`, "--window-size=421,803");
    t.after(() => browser.close());
    const page = await openIn(await browser.newContext({ viewport: null }), CART);
    await page.waitForFunction(() => (typein.state()?.frame ?? 0) > 10);
    await page.keyboard.press("F2");
    const session = await page.context().newCDPSession(page);
    const shot = (await session.send("Page.captureScreenshot")).data;
    const { runs, overflow } = await page.evaluate(async (base64) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context?.drawImage(image, 0, 0);
      const row = context?.getImageData(0, image.height >> 1, image.width, 1).data ?? [];
      const greens = [...row].filter((_, at) => at % 4 === 1);
      const edges = greens.flatMap((green, at) => (green === greens[at - 1] ? [] : [at]));
      const widths = edges.slice(1).map((edge, at) => edge - (edges[at] ?? 0));
      return { runs: widths.slice(2, -2), overflow: document.body.scrollWidth - innerWidth };
    }, shot);
    assert.ok(runs.length >= 123 && (runs[0] ?? 0) >= 4, `${runs}`);
    assert.equal(new Set(runs).size, 1, `${runs}`);
    assert.ok(overflow <= 0);
  }
});

test("a program that takes text gets the on-screen keyboard", async (t) => {
  const program = write("ask.bas", '10 INPUT A$:PRINT"<";A$;">"\n');
  const page = await open(t, exportGame(program, "--machine", "plus4"), PHONE);
  await refresh(page, 60);
  for (const label of ["H", "H", "7", "+=?", "+", "ENTER"]) await tapKey(page, label);
  await refreshUntil(page, () => typein.state()?.isAtPrompt);
  assert.match(await screenText(page), /<HH7\+>/);
  await tapKey(page, "π");
});

test("markup in a title, a credit, a listing and an error stays text", async (t) => {
  const hostile = `</title></script><!--<img src=x onerror=alert(1)>'&amp;{{module}}`;
  const program = write("hostile.lua", `--${hostile}\nassert(false,"${hostile}")\n`);
  const texts = ["title", "credit", "about"].flatMap((name) => [`--${name}`, `"${hostile}`]);
  const page = await open(t, exportGame(program, "--machine", "pico8", "--no-repair", ...texts));
  await refresh(page, 10);
  assert.equal(await page.title(), `"${hostile}`);
  for (const selector of ["#title", "#credit", "#fault"]) await shows(page, selector, hostile);
  await page.click("#show-listing");
  await shows(page, "#sheet pre", `--${hostile}`);
  await page.keyboard.press("Escape");
  await page.keyboard.press("F1");
  await shows(page, "#sheet-body", hostile);
  assert.equal(await page.locator("img").count(), 0);
});

test("the help opens at its top, and the author's words keep their lines", async (t) => {
  const long = write("long.lua", "x=1\n".repeat(300));
  const words = ["--about", "One\nTwo", "--credit", "me", "--machine", "pico8"];
  const page = await open(t, exportGame(long, ...words), PHONE);
  assert.match(await page.innerText("footer"), /One\nTwo/);
  await choose(page, "The listing");
  await page.locator("#sheet").evaluate((sheet) => sheet.scrollTo(0, 9999));
  await page.getByLabel("Close").tap();
  await page.tap("#show-help");
  assert.equal(await page.locator("#sheet").evaluate((sheet) => sheet.scrollTop), 0);
  assert.match(await page.innerText("#sheet"), /One\nTwo.*Hold it to rewind/s);
});

test("in a frame, it asks for a click until it has the keys", async (t) => {
  const page = await (await newProfile(t)).newPage();
  write("outer.html", `<iframe src="${CART}" width="600" height="600"></iframe>`);
  await page.goto(new URL("outer.html", CART).href);
  const inner = page.frames()[1] ?? assert.fail("no frame");
  await inner.getByText("Click the picture").waitFor();
  await inner.click("#screen");
  await inner.evaluate(() => dispatchEvent(new CustomEvent("refresh", { detail: 1 })));
  await inner.getByText("F1: Help").waitFor();
});

test("a cart finds the carts that it loads", async (t) => {
  write("second.p8", "pico-8 cartridge\nversion 42\n__lua__\narrived=1 function _draw()end\n");
  const first = write("first.p8", 'pico-8 cartridge\nversion 42\n__lua__\nload("second")\n');
  const page = await open(t, exportGame(first));
  await refresh(page, 30);
  assert.equal((await variables(page)).arrived, "1");
});

test("export does not write over the program", () => {
  const program = write("page.html", "<pre>10 CLS:PRINT@32,1\n20 GOTO 20</pre>");
  assert.throws(() => command("export", program, "-o", program), /never overwritten/);
  assert.match(command("list", program), /20 GOTO 20/);
});

test("a game's listing is downloaded as text that loads as the same code", async (t) => {
  const program = write("exact.bas", "10 a{$4f}{$52}=1:printx\n");
  command("convert", program, "exact.prg", "--machine", "c64");
  const page = await open(t, exportGame("exact.prg"));
  const saved = await downloaded(page, () => page.keyboard.press("Control+s"));
  command("convert", saved, "back.prg", "--machine", "c64");
  assert.deepEqual(readFileSync(pathOf("back.prg")), readFileSync(pathOf("exact.prg")));
  assert.match(read(saved), /\{/);
});

test("in real time it keeps running, sounds after a key, and fills the screen", async (t) => {
  const program = write("tone.bas", "10 SOUND 100,20:GOTO 10\n");
  const page = await open(t, exportGame(program, "--machine", "coco"), { realTime: true });
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      if (this.buffer?.getChannelData(0).some((level) => level > 0.02)) document.title = "heard";
      start.call(this, when);
    };
  });
  await page.keyboard.press("a");
  await page.waitForFunction(() => document.title === "heard");
  await page.click("#full-screen");
  await page.waitForFunction(() => document.fullscreenElement?.id === "player");
});
