// Sends the keyboard, the mouse and the toolbar to the game or to the player.

import { order } from "./core.js";
import { byId, isForForm, make, onClick, onHold, sheet, showSheet } from "./dom.js";
import { showHelp } from "./help.js";
import { player, restart } from "./player.js";
import { canvas, pixelAt, stage } from "./screen.js";
import { allowSound } from "./sound.js";
import { keep } from "./storage.js";

const help = () => player.current && showHelp(player.current.about, player.current.game);
const listing = () => showSheet("Listing", make("pre", order("listing")));
const togglePause = () => order("pause", !order("advance", 0).isPaused);

/** The desktop's keys, less those that a browser needs. @type {Record<string, () => unknown>} */
const COMMANDS = {
  F1: help,
  F2: togglePause,
  F3: () => order("stepFrame"),
  F6: () => order("slower"),
  F7: () => order("faster"),
  F10: listing,
  "Ctrl+Enter": restart,
};
/** @type {Record<string, "rewind" | "fastForward">} */
const HELD_COMMANDS = { F4: "rewind", "Ctrl+z": "rewind", F8: "fastForward" };
/** Tab must always be able to leave the game, and F5 reloads. */
const BROWSER_KEYS = ["Tab", "F5"];
/** The command of each key that is down, by its code. @type {Map<string, "rewind" | "fastForward">} */
const heldCommands = new Map();

/** Tells whether the key was taken. @param {KeyboardEvent} event */
function takeKey(event) {
  const { code, repeat, shiftKey } = event;
  // Caps Lock is no shift: a capital is a graphic symbol on most of these machines.
  const isLetter = /^\p{L}$/u.test(event.key);
  const key = isLetter ? event.key[shiftKey ? "toUpperCase" : "toLowerCase"]() : event.key;
  // AltGr arrives as Ctrl and Alt together.
  const isChord = (event.metaKey || (event.ctrlKey && !event.altKey)) && key !== "Control";
  const name = `${isChord ? "Ctrl+" : ""}${shiftKey ? "Shift+" : ""}${key}`;
  const isCartEscape = key === "Escape" && player.current?.game.machine === "pico8";
  const [command, held] = [isCartEscape ? help : COMMANDS[name], HELD_COMMANDS[name]];
  if (held) {
    heldCommands.set(code, held);
    order(held, true);
  } else if (command) {
    if (!repeat || name === "F3") command();
  } else {
    const isOnButton = event.target !== stage && event.target !== document.body;
    if (isChord || BROWSER_KEYS.includes(key) || (isOnButton && [" ", "Enter"].includes(key))) {
      return false;
    }
    return repeat || order("press", [code, key]);
  }
  return true;
}

function releaseAll() {
  heldCommands.clear();
  if (player.current) order("releaseAll");
}

addEventListener("keydown", (event) => {
  const isFree = player.current && !event.defaultPrevented && !isForForm(event);
  if (isFree && takeKey(event)) event.preventDefault();
  else if (sheet.open && ["F1", "F10"].includes(event.key)) {
    event.preventDefault();
    sheet.close();
  }
});
addEventListener("keyup", ({ code, key }) => {
  // A Mac tells of no other key's release while Command is held.
  if (key === "Meta") releaseAll();
  const held = heldCommands.get(code);
  if (held && heldCommands.delete(code)) order(held, false);
  if (player.current) order("release", code);
});
addEventListener("blur", releaseAll);

addEventListener("copy", (event) => {
  if (!player.copied || isForForm(event) || String(getSelection())) return;
  event.clipboardData?.setData("text/plain", player.copied);
  event.preventDefault();
});

for (const type of ["keydown", "pointerup", "click"]) {
  addEventListener(type, () => player.current && allowSound(player.current.game.sampleRate));
}

for (const type of /** @type {const} */ (["down", "move", "up", "cancel"])) {
  canvas.addEventListener(`pointer${type}`, (event) => {
    if (!player.current || !event.isPrimary) return;
    if (type === "down") canvas.setPointerCapture(event.pointerId);
    if (type !== "cancel") order("point", pixelAt(event));
    order("buttons", event.buttons & 7);
  });
}
canvas.addEventListener("contextmenu", (event) => {
  if (player.current?.game.needs.mouse) event.preventDefault();
});
canvas.addEventListener("wheel", (event) => {
  if (!player.current?.game.needs.mouse || event.ctrlKey) return;
  event.preventDefault();
  order("scroll", -Math.sign(event.deltaY));
});

// A clicked button must not keep the focus, or the game's Space and Enter would press it again.
byId("player").addEventListener("mousedown", (event) => {
  if (event.target === byId("fault")) return;
  event.preventDefault();
  stage.focus({ preventScroll: true });
});

onClick("pause", togglePause);
onClick("restart", restart);
onClick("skip", () => order("skipReplay"));
onClick("show-help", help);
onClick("show-listing", listing);
onHold(byId("rewind"), (isHeld) => order("rewind", isHeld));
onClick("mute", () => {
  player.isMuted = !player.isMuted;
  keep("muted", String(player.isMuted));
});
onClick("full-screen", () => {
  if (document.fullscreenElement) void document.exitFullscreen();
  else void byId("player").requestFullscreen();
});
byId("full-screen").hidden = !document.fullscreenEnabled;
