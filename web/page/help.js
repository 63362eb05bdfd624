// The help, and the line of keys under the picture.

import { make, showSheet } from "./dom.js";

/** @type {About["keys"]} */
const PLAYER_KEYS = [
  ["F1", "Help"],
  ["F2", "Pause"],
  ["F3", "Step one frame"],
  ["F4, Ctrl+Z", "Rewind (hold)"],
  ["F6, F7", "Slower, faster"],
  ["F8", "Fast-forward (hold)"],
  ["F10", "The listing"],
  ["Ctrl+Enter", "Restart"],
];

/** The author's own list, or else what the program seems to read.
 * @param {About} about @param {Started} game @returns {About["keys"]} */
function gameKeys(about, { machine, needs }) {
  if (about.keys.length > 0) return about.keys;
  const isCart = machine === "pico8";
  /** @type {[boolean, string, string][]} */
  const guesses = [
    [needs.mouse, "Mouse", "Point and click"],
    [needs.pad, "Arrows", needs.joystick && !isCart ? "Joystick" : "Move"],
    [needs.pad && isCart, "Z, X", "The O and X buttons"],
    [needs.pad && isCart, "Enter", "Menu"],
    [needs.joystick && !isCart, "Space", "Fire"],
    [needs.keys.length > 0, needs.keys.join(" ").toUpperCase(), "Other keys"],
    [!isCart, "Esc", machine === "coco" ? "BREAK" : "RUN/STOP"],
  ];
  return guesses.filter(([applies]) => applies).map(([, key, meaning]) => [key, meaning]);
}

/** @param {About} about @param {Started} game */
export function keyHint(about, game) {
  const first = gameKeys(about, game).slice(0, 3);
  return [...first, ["F1", "Help"]].map((pair) => pair.join(": ")).join(" · ");
}

/** @param {string} heading @param {About["keys"]} keys */
function keyTable(heading, keys) {
  const rows = keys.flatMap(([key, meaning]) => [make("dt", key), make("dd", meaning)]);
  return keys.length > 0 ? [make("h3", heading), make("dl", ...rows)] : [];
}

/** @param {About} about @param {Started} game */
export function showHelp(about, game) {
  showSheet(
    `${about.title} (${game.machineName})`,
    ...[about.rules, about.credit].filter(Boolean).map((text) => make("p", text)),
    ...keyTable("The game", gameKeys(about, game)),
    ...keyTable("The player", PLAYER_KEYS),
  );
}
