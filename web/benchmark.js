// Plays exported pages in real time with the CPU slowed four times: node benchmark.js PAGE...

import { pathToFileURL } from "node:url";
import { launch } from "./tests/chromium.js";

const [SLOWDOWN, SECONDS] = [4, 10];

const browser = await launch();
for (const path of process.argv.slice(2)) {
  const page = await browser.newPage();
  const tools = await page.context().newCDPSession(page);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await tools.send("Performance.enable");
  await page.goto(pathToFileURL(path).href);
  await page.waitForFunction(() => (globalThis.typein?.state()?.frame ?? 0) > 60);

  const look = async () => {
    const { metrics } = await tools.send("Performance.getMetrics");
    const busy = metrics.find(({ name }) => name === "TaskDuration")?.value ?? 0;
    const now = () => ({ frame: typein.state()?.frame ?? 0, time: performance.now() / 1000 });
    return { busy, ...(await page.evaluate(now)) };
  };
  const start = await look();
  // These usually get past a title screen.
  for (const key of ["x", "z", "ArrowRight"]) await page.keyboard.press(key, { delay: 500 });
  await page.waitForTimeout(SECONDS * 1000);
  const end = await look();

  const seconds = end.time - start.time;
  const [rate, load] = [(end.frame - start.frame) / seconds, (end.busy - start.busy) / seconds];
  console.log(`${path}: ${rate.toFixed(1)} frames a second, busy ${(100 * load).toFixed(0)}%`);
  await page.close();
}
await browser.close();
