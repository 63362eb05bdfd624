// The draft that is open in the playground: editing it, running it, and changing it for another.

import { ask } from "./core.js";
import { byId, content, dismissNotice, find, notify, onClick, setText, sheet } from "./dom.js";
import { Work } from "./drafts.js";
import {
  layOutRows,
  showPrinted,
  showProblem,
  showRefusal,
  showReview,
  textArea,
} from "./editor.js";
import { player, start } from "./player.js";
import { stage } from "./screen.js";

/** The counts wait this many milliseconds for a pause in the typing. */
const REVIEW_DELAY = 150;

/** @type {BuiltInGame[]} */
export const builtInGames = content;
export let work = new Work({ draft: { name: "", machine: "", text: "" }, storeKey: "" });

const nameField = find("name", HTMLInputElement);
const machineField = find("machine", HTMLSelectElement);
let reviewTimer = 0;
/** The text that the machine is running, to which its errors' lines belong. */
let runningText = "";
/** @type {string | undefined} */
let shownFault;

/** A phone has room for only one of the two. @param {"game" | "code"} side */
export function showSide(side) {
  document.body.dataset.side = side;
  setText("flip", side === "game" ? "Code" : "Game");
}

/** The address always says what is open, so a reload comes back to it. @param {string} fragment */
function setAddress(fragment) {
  if (location.hash !== `#${fragment}`) history.replaceState(null, "", `#${fragment}`);
}

export function keepWork() {
  const wasAtRisk = work.isAtRisk;
  work.keep();
  if (!work.isAtRisk) setAddress(work.key);
  else if (!wasAtRisk) {
    notify("This browser will not keep your text: its storage is full or forbidden. Use Save.");
  }
}

function review() {
  clearTimeout(reviewTimer);
  showReview(work.draft);
  shownFault = undefined;
}

function noteEdit() {
  const fields = { name: nameField.value, machine: machineField.value, text: textArea.value };
  Object.assign(work.draft, fields);
  keepWork();
  layOutRows();
  clearTimeout(reviewTimer);
  reviewTimer = window.setTimeout(review, REVIEW_DELAY);
}

/** Runs the draft, or a recording of it, and tells whether it could be loaded.
 * @param {Uint8Array} [recording] */
export function run(recording) {
  const { draft, storeKey } = work;
  const game = builtInGames.find(({ id }) => id === storeKey);
  const about = { credit: "", rules: "", keys: [], ...game, title: draft.name || "Untitled" };
  review();
  try {
    start(recording ?? draft, about, storeKey);
  } catch (cause) {
    showRefusal(cause);
    showSide("code");
    return false;
  }
  runningText = draft.text;
  showPrinted();
  showSide("game");
  return true;
}

/**
 * Puts another draft in the editor and runs it, and tells whether the user agreed.
 * @param {ConstructorParameters<typeof Work>[0]} opened
 * @param {{address?: string, recording?: Uint8Array}} from With no address, it is kept at once.
 */
export function openDraft(opened, { address, recording } = {}) {
  const question = "The browser could not keep your text. Open another program and lose it?";
  if (work.isAtRisk && !confirm(question)) return false;
  work = new Work(opened);
  const { name, machine, text } = work.draft;
  [nameField.value, machineField.value, textArea.value] = [name, machine, text];
  sheet.close();
  dismissNotice();
  if (address) setAddress(address);
  else if (text) keepWork();
  layOutRows();
  byId("paper").scrollTop = 0;
  if (text && run(recording)) {
    stage.focus();
  } else if (!text) {
    review();
    showSide("code");
    textArea.focus();
  }
  return true;
}

player.onState = ({ problem, printed }) => {
  if (printed.length > 0) showPrinted(printed);
  setText("fault", problem?.description ?? "");
  if (runningText !== work.draft.text || problem?.message === shownFault) return;
  shownFault = problem?.message;
  showProblem(problem);
};

for (const field of [textArea, nameField, machineField]) field.addEventListener("input", noteEdit);
addEventListener("beforeunload", (event) => work.isAtRisk && event.preventDefault());
onClick("run", () => run() && stage.focus());
onClick("flip", () => showSide(document.body.dataset.side === "game" ? "code" : "game"));
onClick("tidy", () => openDraft({ draft: ask("tidy", work.draft), storeKey: work.storeKey }));
onClick("strip", () => {
  const { name, machine, text, smallRam } = work.draft;
  openDraft({ draft: { name, machine, text, smallRam }, storeKey: work.storeKey });
});
