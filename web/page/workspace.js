// The draft that is open in the playground: editing it, running it, and changing it for another.

import { askPlayground, order } from "./core.js";
import { byId, content, dismissNotice, find, notify, onClick, setText, sheet } from "./dom.js";
import { keptDrafts, Work } from "./drafts.js";
import {
  machineField,
  ramField,
  showPrinted,
  showProblem,
  showRefusal,
  showReview,
} from "./editor.js";
import { play, resumeLatest, stopPlaying } from "./kept-games.js";
import { player } from "./player.js";
import { layOutRows, textArea } from "./rows.js";
import { stage } from "./screen.js";

/** The counts wait this many milliseconds for a pause in the typing. */
const REVIEW_DELAY = 150;

/** @type {BuiltInGame[]} */
export const builtInGames = content;
export const blankDraft = () => ({ name: "", machine: "", text: "", asTyped: true });
export let work = new Work({ draft: blankDraft(), storeKey: "" });

const nameField = find("name", HTMLInputElement);
let reviewTimer = 0;
/** The draft as the machine is running it, to which its errors' lines belong.
 * @type {Draft | undefined} */
let running;
/** @type {string | undefined} */
let shownFault;
/** The text of a paste or a file before it was mended, until the draft is left. */
let unmendedText = "";

/** A phone has room for only one of the two. @param {"game" | "code"} side */
function showSide(side) {
  document.body.dataset.side = side;
  setText("flip", side === "game" ? "Code" : "Game");
}

/** The address always says what is open, so a reload comes back to it. @param {string} fragment */
function setAddress(fragment) {
  if (location.hash !== `#${fragment}`) history.replaceState(null, "", `#${fragment}`);
}

function keepWork() {
  const wasAtRisk = work.isAtRisk;
  work.keep();
  if (!work.isAtRisk) setAddress(work.slot.key);
  if (work.isAtRisk === wasAtRisk) return;
  if (wasAtRisk) dismissNotice();
  else notify("This browser will not keep your text: its storage is full or forbidden. Use Save.");
}

function review() {
  clearTimeout(reviewTimer);
  showReview(work.draft, work.remarks);
  shownFault = undefined;
}

/** @param {Partial<Draft>} change */
function noteEdit(change) {
  Object.assign(work.draft, change);
  keepWork();
  layOutRows();
  clearTimeout(reviewTimer);
  reviewTimer = window.setTimeout(review, REVIEW_DELAY);
}

/** Whether the machine has the draft as it now stands. */
export function isRunning() {
  const fields = /** @type {const} */ (["text", "machine", "ram"]);
  return !!player.current && fields.every((field) => running?.[field] === work.draft[field]);
}

/** Runs the draft, or a recording of it, and tells whether it could be loaded.
 * @param {Uint8Array} [recording] */
export function run(recording) {
  const { draft, storeKey } = work;
  const game = builtInGames.find(({ id }) => id === storeKey);
  const about = { credit: "", rules: "", keys: [], ...game, title: draft.name || "Untitled" };
  review();
  try {
    play({ program: recording ?? { ...draft }, about, storeKey });
  } catch (cause) {
    if (byId("problem").hidden) showRefusal(cause);
    showSide("code");
    return false;
  }
  running = { ...draft };
  showPrinted();
  showSide("game");
  return true;
}

/**
 * Puts another draft in the editor and runs it, unless that would lose text and the user refuses.
 * @param {OpenedDraft & Partial<Listed>} opened
 * @param {Opening} opening
 */
export function openDraft(opened, { address = opened.key, unmended = "", recording } = {}) {
  const question = "The browser could not keep your text. Open another program and lose it?";
  if (work.isAtRisk && !confirm(question)) return;
  // Opening one file twice makes one draft.
  const draft = askPlayground("upgrade", opened.draft);
  const json = JSON.stringify(draft);
  const twin = address
    ? undefined
    : keptDrafts().find((kept) => JSON.stringify(kept.draft) === json);
  work = new Work({ ...(twin ?? opened), draft });
  const { name, machine, text } = work.draft;
  [nameField.value, machineField.value, textArea.value] = [name, machine, text];
  unmendedText = unmended;
  byId("unmend").hidden = !unmended;
  sheet.close();
  dismissNotice();
  stopPlaying();
  if (address) setAddress(address);
  else if (text) keepWork();
  layOutRows();
  byId("paper").scrollTop = 0;
  if (!text) {
    review();
    showSide("code");
    textArea.focus();
  } else if (run(recording)) {
    stage.focus();
    if (!recording) resumeLatest();
    if (unmended) order("say", "The text was mended: the editor lists how");
  }
}

/** @param {Draft} draft @param {string[]} [remarks] */
export function openCopy(draft, remarks) {
  openDraft({ draft, storeKey: work.storeKey, remarks });
}

player.onState = ({ problem, printed }) => {
  if (printed.length > 0) showPrinted(printed);
  if (!isRunning() || problem?.message === shownFault) return;
  shownFault = problem?.message;
  showProblem(problem);
};

textArea.addEventListener("input", () => noteEdit({ text: textArea.value, asTyped: true }));
nameField.addEventListener("input", () => noteEdit({ name: nameField.value }));
ramField.addEventListener("input", () => noteEdit({ ram: ramField.value }));
machineField.addEventListener("input", () =>
  noteEdit({ machine: machineField.value, start: undefined }),
);
addEventListener("beforeunload", (event) => work.isAtRisk && event.preventDefault());
onClick("run", () => run() && stage.focus());
onClick("flip", () => showSide(document.body.dataset.side === "game" ? "code" : "game"));
onClick("mend", () => {
  const { draft, remarks } = askPlayground("mend", work.draft);
  openCopy(draft, remarks);
});
onClick("unmend", () => openCopy({ ...work.draft, text: unmendedText }));
onClick("strip", () => {
  openCopy({ ...work.draft, data: undefined, label: undefined, files: undefined });
});
