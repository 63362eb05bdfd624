// Finds and starts Chromium, for the tests and the benchmark.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((place) => join(place, name)));
  return process.env.CHROMIUM || paths.find(existsSync) || assert.fail("set CHROMIUM");
}

/** @param {string[]} flags */
export function launch(...flags) {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", ...flags] });
}
