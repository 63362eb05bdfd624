// Plays each built-in game by keys, by clicks and by touch.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import {
  DESKTOP,
  exportGame,
  open,
  PHONE,
  placeOf,
  refresh,
  refreshUntil,
  screenText,
  shows,
  variables,
} from "./support.js";

/** @typedef {import("./support.js").Page} Page */

const BILLABONG = exportGame("billabong", "--seed", "1");
const LITE_PSYCLE = exportGame("lite-psycle", "--seed", "1");
const CHEAP_LCD = exportGame("cheap-lcd", "--seed", "1");

/** A key on the on-screen pad or beside it. @param {Page} page @param {string} key */
function onScreen(page, key) {
  if (key.startsWith("Arrow")) return page.locator(`#${key}`);
  return page.locator("#buttons").getByText(key.toUpperCase(), { exact: true });
}

/** @type {Record<string, {device: typeof DESKTOP, press: (page: Page, key: string) => Promise<void>}>} */
const HANDS = {
  keys: { device: DESKTOP, press: (page, key) => page.keyboard.press(key) },
  touch: { device: PHONE, press: (page, key) => onScreen(page, key).tap() },
  clicks: {
    device: DESKTOP,
    press: async (page, key) => {
      if (await page.locator("#pad").isHidden()) await page.click("#controls");
      await onScreen(page, key).click();
    },
  },
};

/** Runs in the page: a dry pixel of the board, which the game keeps in its sprite sheet. */
function findDryPixel() {
  const at = 2 * typein.peek(0, 0x2000).indexOf(0xdd);
  return { x: at % 128, y: at >> 7 };
}

test("an exported game is under 1 MB, and credits its designer", async (t) => {
  for (const address of [BILLABONG, LITE_PSYCLE, CHEAP_LCD]) {
    assert.ok(statSync(new URL(address)).size < 1_000_000);
  }
  await shows(await open(t, BILLABONG), "footer", /dredds.*not affiliated/s);
});

test("Billabong by keys", async (t) => {
  const page = await open(t, BILLABONG);
  await refreshUntil(page, () => typein.variables().chosen);
  await page.keyboard.press("x");
  await refreshUntil(page, () => typein.variables().turn === "1");
  // The cursor may stand on a wall, where pouring does nothing.
  for (let tries = 0; tries < 20 && (await variables(page)).turn === "1"; tries++) {
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("x");
    await refresh(page, 20);
  }
  assert.equal((await variables(page)).turn, "2");
});

for (const [hand, device] of Object.entries({ clicks: DESKTOP, touch: PHONE })) {
  test(`Billabong by ${hand}`, async (t) => {
    const page = await open(t, BILLABONG, device);
    /** @param {{x: number, y: number}} pixel */
    const point = async ({ x, y }) => {
      const place = await placeOf(page, x, y);
      await (device === PHONE ? page.touchscreen.tap(...place) : page.mouse.click(...place));
      await refresh(page, 30);
    };
    await refreshUntil(page, () => typein.variables().chosen);
    await point({ x: 64, y: 56 });
    for (const [colour, next] of [
      [8, "2"],
      [12, "1"],
    ]) {
      const { x, y } = await page.evaluate(findDryPixel);
      await point({ x, y });
      const [pair = 0] = await page.evaluate((at) => typein.peek(at), y * 64 + x / 2);
      assert.deepEqual([pair & 15, (await variables(page)).turn], [colour, next]);
    }
  });
}

for (const [hand, { device, press }] of Object.entries(HANDS)) {
  test(`Lite Psycle by ${hand}`, async (t) => {
    const page = await open(t, LITE_PSYCLE, device);
    await refreshUntil(page, () => typein.text()?.join().includes("COLOUR RULE"));
    await refresh(page, 60);
    await press(page, "c");
    await refreshUntil(page, () => /COLOUR RULE +ON/.test(typein.text()?.join() ?? ""));
    await refresh(page, 60);
    await press(page, "Enter");
    await refreshUntil(page, () => Number(typein.variables().S) > 0);
    // The game numbers its directions left, up, down, right.
    const isUpright = ["2", "3"].includes((await variables(page)).D ?? "");
    await press(page, isUpright ? "ArrowLeft" : "ArrowUp");
    await refresh(page, 20);
    assert.equal((await variables(page)).D, isUpright ? "1" : "2");
    assert.doesNotMatch(await screenText(page), /crash/i);
    await press(page, isUpright ? "ArrowRight" : "ArrowDown");
    await refresh(page, 30);
    assert.match(await screenText(page), /crash/i);
  });

  test(`Cheap LCD by ${hand}`, async (t) => {
    const page = await open(t, CHEAP_LCD, device);
    await refreshUntil(page, () => typein.variables().R === "0");
    await press(page, "Enter");
    await refreshUntil(page, () => typein.variables().R === "-1");
    await press(page, "ArrowLeft");
    await refreshUntil(page, () => typein.variables().S === "-1");
    await press(page, "ArrowRight");
    await refreshUntil(page, () => typein.variables().S === "0");
  });
}

test("two play Lite Psycle by touch, and go back to its menu", async (t) => {
  const page = await open(t, LITE_PSYCLE, PHONE);
  const isInMenu = () => typein.text()?.join().includes("COLOUR RULE");
  await refreshUntil(page, isInMenu);
  for (const key of ["2", "Enter"]) {
    await refresh(page, 60);
    await onScreen(page, key).tap();
  }
  // The second player leaves an orange trail down from column 8, row 7, and turns back into it.
  await refreshUntil(page, () => typein.peek(1024 + 8 + 32 * 8, 1)[0] === 255);
  await page.tap("#second-pad i >> nth=2");
  await refreshUntil(page, () => /PLAYER 1 WINS.*M: MENU/.test(typein.text()?.join() ?? ""));
  await onScreen(page, "m").tap();
  await refreshUntil(page, isInMenu);
});

test("Cheap LCD's drawn START can be tapped, and a phone says what starts it", async (t) => {
  const page = await open(t, CHEAP_LCD, PHONE);
  await refreshUntil(page, () => typein.variables().R === "0");
  await shows(page, "#touch-hint", "Enter: START");
  const rows = (await screenText(page)).split("\n");
  const row = rows.findIndex((text) => text.includes("START"));
  const column = (rows[row] ?? "").indexOf("START") + 2;
  const box = (await page.locator("#screen").boundingBox()) ?? assert.fail("no picture");
  // The 40 by 25 cells are in the middle of a picture that is 384 pixels wide.
  const cell = (8 * box.width) / 384;
  const [x, y] = [(column + 0.5 - 20) * cell, (row + 0.5 - 12.5) * cell];
  await page.touchscreen.tap(box.x + box.width / 2 + x, box.y + box.height / 2 + y);
  await refreshUntil(page, () => typein.variables().R === "-1");
});
