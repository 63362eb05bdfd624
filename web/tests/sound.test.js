import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { newProfile } from "./support.js";

const SOURCE = readFileSync(new URL("../page/sound.js", import.meta.url), "utf8");
const [RATE, FRAME, FRAMES] = [44100, 735, 120];
/** The most that the tone itself moves in a sample. */
const SLOPE = 0.8 * 0.01;

/** What the browser's own mixer makes of a tone whose frames arrive at these times.
 * @param {import("node:test").TestContext} t @param {(frame: number) => number} arrival */
async function render(t, arrival) {
  const page = await (await newProfile(t)).newPage();
  const times = Array.from({ length: FRAMES }, (_, frame) => arrival(frame));
  return page
    .evaluate(
      async ({ source, times, rate, size }) => {
        /** @type {typeof import("../page/sound.js")} */
        const { SoundQueue } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
        const context = new OfflineAudioContext(1, rate * 3, rate);
        const queue = new SoundQueue(context);
        times.forEach((time, frame) => {
          const tone = new Float32Array(size).map(
            (_, at) => 0.8 * Math.cos((frame * size + at) * 0.01),
          );
          queue.add(tone, time);
        });
        return JSON.stringify([...(await context.startRendering()).getChannelData(0)]);
      },
      { source: SOURCE, times, rate: RATE, size: FRAME },
    )
    .then((text) => /** @type {number[]} */ (JSON.parse(text)));
}

test("frames that come unevenly join into the unbroken sound", async (t) => {
  const heard = await render(t, (frame) => (frame + (frame % 3)) / 60);
  const start = heard.findIndex((level) => level !== 0) - 1;
  for (let at = FRAME; at < FRAME * FRAMES; at++) {
    assert.ok(Math.abs((heard[start + at] ?? 0) - 0.8 * Math.cos(at * 0.01)) < 0.001, `at ${at}`);
  }
});

test("a stall and a burst make no click and leave no lag", async (t) => {
  const heard = await render(t, (frame) => (frame >= 30 && frame < 70 ? 70 : frame) / 60);
  const steps = heard.map((level, at) => Math.abs(level - (heard[at - 1] ?? 0)));
  assert.ok(steps.every((step) => step < SLOPE * 2));
  assert.equal(heard[RATE], 0);
  const end = heard.findLastIndex((level) => level !== 0) / RATE;
  assert.ok(end > FRAMES / 60 && end < FRAMES / 60 + 0.1, `${end}`);
});

test("a device whose clock moves in large steps soon gets unbroken sound", async (t) => {
  const heard = await render(t, (frame) => (frame - (frame % 5)) / 60);
  const later = heard.slice(RATE, RATE * 2);
  assert.ok(later.every((level, at) => level !== 0 || later[at - 1] !== 0));
});
