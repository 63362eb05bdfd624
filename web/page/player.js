// The game on the page: starting it, its clock, its saved data and its status line.

import { ask, drawnPixels, newSamples, order } from "./core.js";
import { byId, notify, setText, sheet } from "./dom.js";
import { readGamepads } from "./gamepads.js";
import { keyHint } from "./help.js";
import { setUpScreen, showPixels } from "./screen.js";
import { playSound } from "./sound.js";
import { keep, recall } from "./storage.js";
import { setUpTouch } from "./touch.js";

const STORE_INTERVAL = 500;
/** PICO-8's `srand` tells no more apart. */
const SEEDS = 32767;

export const player = {
  /** @type {{about: About, game: Started, storeKey: string} | undefined} */
  current: undefined,
  /** @type {State | undefined} */
  state: undefined,
  isMuted: recall("muted") === "true",
  /** Text that a cart offers, for when the user copies. */
  copied: "",
  /** @type {(state: State) => void} */
  onState: (state) => {
    setText("fault", state.problem?.description ?? "");
    for (const line of state.printed) console.log(line);
  },
};

let [lastTime, owedTime] = [0, 0];
let hasStoreFailed = false;

/** @returns {Launch} */
function freshLaunch() {
  return { seed: 1 + Math.floor(Math.random() * SEEDS), unixTime: Math.floor(Date.now() / 1000) };
}

/**
 * Plays a draft or a recording. If that cannot be loaded it throws, and the old game goes on.
 * @param {Draft | Uint8Array} program
 * @param {About} about
 * @param {string} storeKey
 * @param {Launch["carts"]} [carts]
 */
export function start(program, about, storeKey, carts) {
  keepStore();
  const launch = { ...freshLaunch(), store: recall(`store.${storeKey}`), carts };
  const game =
    program instanceof Uint8Array
      ? ask("playFile", launch, program)
      : ask("playDraft", [program, launch]);
  if (!player.current) requestAnimationFrame(tick);
  Object.assign(player, { current: { about, game, storeKey }, state: undefined, copied: "" });
  byId("player").inert = false;
  setUpScreen(game);
  setUpTouch(game);
  setText("title", about.title);
  setText("hint", keyHint(about, game));
  if (game.warning) notify(game.warning);
}

export function restart() {
  order("restart", freshLaunch());
}

function keepStore() {
  const changed = player.current && order("changedStore");
  if (!changed || keep(`store.${player.current?.storeKey}`, changed) || hasStoreFailed) return;
  hasStoreFailed = true;
  notify("This browser will not keep what the program saves: its storage is full or forbidden.");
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
  order("gamepads", readGamepads());
  const state = order("advance", isWaiting ? 0 : due);
  if (!player.isMuted) playSound(newSamples());
  if (state.frame !== player.state?.frame || state.revision !== player.state.revision) {
    showPixels(drawnPixels());
  }
  player.state = state;
  player.copied = state.copied ?? player.copied;
  showState(state);
  player.onState(state);
  requestAnimationFrame(tick);
}

/** @param {State} state */
function showState(state) {
  const stop = state.problem ? "The cart has failed" : "The cart has ended";
  const parts = [
    state.isRewinding && "Rewinding",
    state.isFastForwarding && "Fast-forward",
    !state.isRewinding && (state.isHalted ? stop : state.isPaused && "Paused"),
    state.replayed !== null && `Replay ${state.replayed}%`,
    state.drift !== null && `Differs from its recording by frame ${state.drift}`,
    state.speed !== "1x" && `Speed ${state.speed}`,
  ];
  setText("state", parts.filter(Boolean).join(" · "));
  setText("skip", state.replayed === null ? "" : "Skip to the end");
  byId("pause").setAttribute("aria-pressed", String(state.isPaused));
  byId("mute").setAttribute("aria-pressed", String(player.isMuted));
}

setInterval(keepStore, STORE_INTERVAL);
addEventListener("pagehide", keepStore);
document.addEventListener("visibilitychange", keepStore);

globalThis.typein = {
  state: () => player.state,
  peek: (address, length = 1) => order("peek", [address, length]),
  variables: () => order("variables"),
  text: () => order("text"),
};
