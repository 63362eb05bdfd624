// The on-screen pad and keyboard. They press the same keys as a real keyboard does.

import { order } from "./core.js";
import { byId, make, onClick, onHold } from "./dom.js";

const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
/** The share of the pad's width around its middle that is no direction. */
const PAD_DEAD_ZONE = 0.09;
/** A direction is held when this share of the thumb's distance is along it. A controller's
 * diagonals take 30 degrees each; a joystick's 16, as they press two cursor keys too. */
const LEAST_PULL = { controller: 0.5, joystick: 0.6, keys: Math.SQRT1_2 };
const LETTER_ROWS = ["1234567890", "qwertyuiop", "asdfghjkl:", 'zxcvbnm,."'];
const SYMBOL_ROWS = ["!\"#$%&'()@", "+-*/^=<>?;", "[]{}\\_~|£π"];
/** @type {Record<string, string>} */
const KEY_LABELS = {
  " ": "SPACE",
  Enter: "ENTER",
  Backspace: "DEL",
  ArrowLeft: "←",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowRight: "→",
  π: "π",
};

const modes = byId("player").dataset;
/** @type {Set<string>} */
const heldKeys = new Set();
let leastPull = 0;
let usualMode = "none";
/** What the second pad presses, if there is one. @type {string[]} */
let secondDirections = [];
/** The machine's keys that type no character. @type {ScreenKey[]} */
let namedKeys = [];
/** A laptop may have a touch screen too, and gets the controls once that is touched. */
let hasTouch = matchMedia("(pointer: coarse)").matches;
let isModeChosen = false;

/** @param {string} key @param {boolean} isDown */
function setKey(key, isDown) {
  heldKeys[isDown ? "add" : "delete"](key);
  if (isDown) order("press", [`Screen${key}`, key]);
  else order("keyUp", `Screen${key}`);
}

/** @param {string} key */
function makeKey(key, label = KEY_LABELS[key] ?? key.toUpperCase()) {
  const button = make("button", label);
  button.tabIndex = -1;
  button.classList.toggle("wide", label.length > 2);
  onHold(button, (isHeld) => setKey(key, isHeld));
  return button;
}

/** @param {ScreenKey[]} keys */
const makeKeys = (keys) => keys.map(([key, label]) => makeKey(key, label));

/** @param {"small" | "capital" | "symbol"} layer */
function layOutKeyboard(layer) {
  /** @param {string} label @param {typeof layer} other */
  const layerKey = (label, other) => {
    const button = make("button", label);
    button.className = layer === other ? "wide held" : "wide";
    button.addEventListener("pointerup", () => layOutKeyboard(layer === other ? "small" : other));
    return button;
  };
  const characters = (layer === "symbol" ? SYMBOL_ROWS : LETTER_ROWS).map((row) => [
    ...(layer === "capital" ? row.toUpperCase() : row),
  ]);
  // The first is the key that stops a program, which is always in sight.
  const [stopKey, others] = [namedKeys.slice(0, 1), layer === "symbol" ? namedKeys.slice(1) : []];
  const named = [others.slice(0, 6), others.slice(6)].filter((row) => row.length > 0);
  const cursorKeys = ["ArrowLeft", "ArrowUp", "ArrowDown", "ArrowRight", "Enter"];
  const rows = [
    ...characters.map((row) => row.map((key) => makeKey(key))),
    ...named.map(makeKeys),
    [layerKey("SHIFT", "capital"), layerKey("+=?", "symbol"), makeKey(" "), makeKey("Backspace")],
    [...makeKeys(stopKey), ...cursorKeys.map((key) => makeKey(key))],
  ];
  byId("keyboard").replaceChildren(...rows.map((keys) => make("div", ...keys)));
  // A key that was held has just left the page, and will never tell of its release.
  for (const key of heldKeys) setKey(key, false);
}

/** @param {HTMLElement} pad @param {() => string[]} keys Those for left, right, up and down. */
function steerWith(pad, keys) {
  /** Holds the directions under a finger, or with no event none. @param {PointerEvent} [event] */
  const steer = (event) => {
    const box = pad.getBoundingClientRect();
    const x = event ? (event.clientX - box.left) / box.width - 0.5 : 0;
    const y = event ? (event.clientY - box.top) / box.height - 0.5 : 0;
    const distance = Math.hypot(x, y);
    keys().forEach((key, index) => {
      const pull = [-x, x, -y, y][index] ?? 0;
      const isDown = distance > PAD_DEAD_ZONE && pull > distance * leastPull;
      const classes = pad.children[index]?.classList;
      if (classes && classes.contains("held") !== isDown) setKey(key, classes.toggle("held"));
    });
  };
  pad.addEventListener("pointerdown", (event) => {
    pad.setPointerCapture(event.pointerId);
    steer(event);
  });
  pad.addEventListener("pointermove", (event) => {
    if (pad.hasPointerCapture(event.pointerId)) steer(event);
  });
  pad.addEventListener("lostpointercapture", () => steer());
}

export const isTouchUsed = () => hasTouch;

function showUsualMode() {
  if (!isModeChosen) modes.touch = hasTouch ? usualMode : "none";
}

export function forgetTouchMode() {
  isModeChosen = false;
}

/** @param {Controls} controls */
export function setUpTouch(controls) {
  byId("main-keys").replaceChildren(...makeKeys(controls.mainKeys));
  byId("extra-keys").replaceChildren(...makeKeys(controls.extraKeys));
  byId("second-keys").replaceChildren(...makeKeys(controls.secondKeys));
  secondDirections = controls.secondPad ?? [];
  [namedKeys, usualMode] = [controls.namedKeys, controls.touchMode];
  leastPull = LEAST_PULL[controls.pad];
  layOutKeyboard("small");
  showUsualMode();
}

steerWith(byId("pad"), () => ARROWS);
steerWith(byId("second-pad"), () => secondDirections);

byId("stage").addEventListener("touchend", () => {
  hasTouch = true;
  showUsualMode();
});

onClick("controls", () => {
  const pads = secondDirections.length > 0 ? ["pad", "pads"] : ["pad"];
  const all = [...pads, "keyboard", usualMode === "menu" ? "menu" : "none"];
  modes.touch = all[(all.indexOf(modes.touch ?? "") + 1) % all.length];
  isModeChosen = true;
});

// Without this a phone takes a long or a double press as a wish to select or to zoom.
for (const id of ["pad", "second-pad", "buttons", "keyboard", "rewind"]) {
  byId(id).addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  byId(id).addEventListener("contextmenu", (event) => event.preventDefault());
}
