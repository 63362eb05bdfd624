// The game on the page: starting it, its clock, its saved data and its status line.

import { ask, askPlayground, catalog, drawnPixels, newSamples, order, replyFile } from "./core.js";
import { byId, download, notify, setText, sheet } from "./dom.js";
import { readGamepads } from "./gamepads.js";
import { keyHint, touchHint } from "./help.js";
import { clearScreen, setUpScreen, showPixels } from "./screen.js";
import { playSound } from "./sound.js";
import { recall, withStoreLock } from "./storage.js";
import { forgetTouchMode, isTouchUsed, setUpTouch } from "./touch.js";

export const player = {
  /** @type {{about: About, game: Started, hint: string} | undefined} */
  current: undefined,
  /** @type {State | undefined} */
  state: undefined,
  isMuted: recall("muted") === "true",
  /** Text that a cart offers, for when the user copies. */
  copied: "",
  /** @type {(state: State) => void} */
  onState: (state) => {
    for (const line of state.printed) console.log(line);
  },
};

let [lastTime, owedTime] = [0, 0];

/** Plays a draft or a recording. If that cannot be loaded it throws, and the old game goes on.
 * @param {Setup} setup */
export function start({ program, about, ...setup }) {
  const utcOffset = -60 * new Date().getTimezoneOffset();
  const launch = { ...setup, isTouch: isTouchUsed(), utcOffset };
  saveStore();
  const game =
    program instanceof Uint8Array
      ? ask("playFile", launch, program)
      : askPlayground("playDraft", [program, launch]);
  Object.assign(player, { current: { about, game, hint: "" }, state: undefined, copied: "" });
  byId("player").inert = false;
  setUpScreen(game);
  setText("title", about.title);
  forgetTouchMode();
  useControls(game.controls);
  return game;
}

/** @param {Controls} controls */
export function useControls(controls) {
  if (!player.current) return;
  const { about, game } = player.current;
  game.controls = controls;
  player.current.hint = keyHint(about, game);
  setUpTouch(controls);
  setText("touch-hint", touchHint(about, game));
  showHint();
}

export function stop() {
  saveStore();
  player.current = player.state = undefined;
  byId("player").inert = true;
  clearScreen();
  for (const id of ["title", "hint", "touch-hint", "state", "skip", "fault"]) setText(id, "");
}

/** Downloads a screenshot, a GIF or a recording. @param {string} command */
export function downloadCapture(command) {
  try {
    const ending = order("obey", command);
    if (ending) download(`${player.current?.about.title}.${ending}`, replyFile());
  } catch (cause) {
    notify(cause);
  }
}

function saveStore() {
  if (player.current) order("save");
}

/** The time to run for. Where the monitor's rate is the machine's, its jitter would make some
 * refreshes run two frames and some none, so a small difference is carried over instead.
 * @param {number} now @param {number} frameRate */
function dueTime(now, frameRate) {
  const period = 1000 / frameRate;
  owedTime += now - (lastTime || now);
  lastTime = now;
  const due = Math.abs(owedTime - period) < period / 3 ? period : owedTime;
  owedTime -= due;
  return due;
}

/** @param {number} now */
function tick(now) {
  const due = dueTime(now, player.current?.game.frameRate ?? 60);
  // Behind a dialog, or on a phone behind the editor, nobody is playing.
  const isWaiting = sheet.open || byId("player").offsetWidth === 0;
  if (player.current) {
    if (!isWaiting) order("gamepads", readGamepads());
    const state = order("advance", isWaiting ? 0 : due);
    if (!player.isMuted) playSound(newSamples());
    showState(state);
  }
  requestAnimationFrame(tick);
}

/** @param {State} state */
function showState(state) {
  if (state.frame !== player.state?.frame || state.revision !== player.state.revision) {
    showPixels(drawnPixels());
  }
  player.state = state;
  player.copied = state.copied ?? player.copied;
  setText("state", state.status);
  setText("fault", state.problem?.description ?? "");
  setText("skip", state.replayed === null ? "" : "Skip to the end");
  showHint();
  byId("pause").setAttribute("aria-pressed", String(state.isPaused));
  byId("mute").setAttribute("aria-pressed", String(player.isMuted));
  player.onState(state);
}

function showHint() {
  const lacksKeys = top !== self && !document.hasFocus();
  byId("hint").classList.toggle("prompt", lacksKeys);
  setText("hint", lacksKeys ? "Click the picture to play" : (player.current?.hint ?? ""));
}

requestAnimationFrame(tick);
setInterval(() => withStoreLock(saveStore), catalog.saveInterval);
// A page that is going has no time to wait for a lock.
addEventListener("pagehide", saveStore);
document.addEventListener("visibilitychange", saveStore);

globalThis.typein = {
  state: () => player.state,
  peek: (address, length = 1) => order("peek", [address, length]),
  variables: () => order("variables"),
  text: () => order("text"),
};
