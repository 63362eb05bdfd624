// The on-screen pad and keyboard. They press the same keys as a real keyboard does.

import { order } from "./core.js";
import { byId, make, onClick, onHold, setText } from "./dom.js";

const DIRECTIONS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];
/** The share of the pad's width around its middle that is no direction. */
const PAD_DEAD_ZONE = 0.09;
/** A direction is held when this share of the thumb's distance is along it. A cart's diagonals
 * take 30 degrees each; a joystick's 16, as they press two cursor keys too; keys have none. */
const LEAST_PULL = { cart: 0.5, joystick: 0.6, keys: Math.SQRT1_2 };
const LETTER_ROWS = ["1234567890", "qwertyuiop", "asdfghjkl:", 'zxcvbnm,."'];
const SYMBOL_ROWS = ["!\"#$%&'()@", "+-*/^=<>?;", "[]{}\\_~|£π"];
/** @type {Record<string, string>} */
const KEY_LABELS = {
  " ": "SPACE",
  Enter: "ENTER",
  Backspace: "DEL",
  Pause: "BREAK",
  Home: "HOME",
  Insert: "INST",
  Tab: "ESC",
  ArrowLeft: "←",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowRight: "→",
};

const pad = byId("pad");
const modes = byId("player").dataset;
/** @type {Set<string>} */
const heldKeys = new Set();
let leastPull = 0;
let usualMode = "none";
/** A laptop may have a touch screen too, and gets the controls once that is touched. */
let hasTouch = matchMedia("(pointer: coarse)").matches;
let isModeChosen = false;

/** @param {string} key @param {boolean} isDown */
function setKey(key, isDown) {
  heldKeys[isDown ? "add" : "delete"](key);
  if (isDown) order("press", [`Screen${key}`, key]);
  else order("release", `Screen${key}`);
}

/** @param {string} key */
function makeKey(key, label = KEY_LABELS[key] ?? key.toUpperCase()) {
  const button = make("button", label);
  button.tabIndex = -1;
  button.classList.toggle("wide", label.length > 2);
  onHold(button, (isHeld) => setKey(key, isHeld));
  return button;
}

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
  if (layer === "symbol") characters.push(["F1", "F2", "F3", "Tab", "Home", "Insert"]);
  const rows = [
    ...characters.map((row) => row.map((key) => makeKey(key))),
    [layerKey("SHIFT", "capital"), layerKey("+=?", "symbol"), makeKey(" "), makeKey("Backspace")],
    ["Pause", "ArrowLeft", "ArrowUp", "ArrowDown", "ArrowRight", "Enter"].map((k) => makeKey(k)),
  ];
  byId("keyboard").replaceChildren(...rows.map((keys) => make("div", ...keys)));
  // A key that was held has just left the page, and will never tell of its release.
  for (const key of heldKeys) setKey(key, false);
}

/** Holds the directions under a finger, or with no event none. @param {PointerEvent} [event] */
function steer(event) {
  const box = pad.getBoundingClientRect();
  const x = event ? (event.clientX - box.left) / box.width - 0.5 : 0;
  const y = event ? (event.clientY - box.top) / box.height - 0.5 : 0;
  const distance = Math.hypot(x, y);
  DIRECTIONS.forEach((key, index) => {
    const isDown = distance > PAD_DEAD_ZONE && ([x, y, -x, -y][index] ?? 0) > distance * leastPull;
    const { classList } = byId(key);
    if (classList.contains("held") !== isDown) setKey(key, classList.toggle("held"));
  });
}

function showUsualMode() {
  if (!isModeChosen) modes.touch = hasTouch ? usualMode : "none";
}

/** @param {Started} game */
export function setUpTouch({ machine, needs }) {
  const isCart = machine === "pico8";
  const [main, extra] = isCart
    ? [[makeKey("z", "O"), makeKey("x", "X")], [makeKey("Enter", "MENU")]]
    : [
        [makeKey(" ", needs.joystick ? "FIRE" : "SPACE"), makeKey("Enter")],
        needs.keys.map((key) => makeKey(key)),
      ];
  byId("main-keys").replaceChildren(...main);
  byId("extra-keys").replaceChildren(...extra);
  layOutKeyboard("small");
  leastPull = LEAST_PULL[isCart ? "cart" : needs.joystick ? "joystick" : "keys"];
  // A mouse game's picture gets all the room. A question in BASIC needs the whole keyboard.
  if (needs.mouse) usualMode = "none";
  else if (needs.keyboard && !(isCart && needs.pad)) usualMode = "keyboard";
  else usualMode = needs.pad ? "pad" : "none";
  const more = needs.pad || needs.keyboard ? ", or the keyboard button for more controls" : "";
  setText("touch-hint", needs.mouse ? `Tap the picture${more}` : "");
  isModeChosen = false;
  showUsualMode();
}

pad.addEventListener("pointerdown", (event) => {
  pad.setPointerCapture(event.pointerId);
  steer(event);
});
pad.addEventListener("pointermove", (event) => {
  if (pad.hasPointerCapture(event.pointerId)) steer(event);
});
pad.addEventListener("lostpointercapture", () => steer());

byId("stage").addEventListener("touchend", () => {
  hasTouch = true;
  showUsualMode();
});

onClick("controls", () => {
  const all = ["pad", "keyboard", "none"];
  modes.touch = all[(all.indexOf(modes.touch ?? "") + 1) % all.length];
  isModeChosen = true;
});

// Without this a phone takes a long or a double press as a wish to select or to zoom.
for (const id of ["pad", "buttons", "keyboard", "rewind"]) {
  byId(id).addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  byId(id).addEventListener("contextmenu", (event) => event.preventDefault());
}
