// The ways into the playground: games, files, pasted text, links, kept drafts and kept games.

import { askPlayground } from "./core.js";
import {
  byId,
  find,
  isForForm,
  make,
  makeButton,
  makeChoice,
  makeMenu,
  notify,
  onClick,
  setText,
  showSheet,
} from "./dom.js";
import { keptDrafts, latestOf } from "./drafts.js";
import {
  keptGames,
  makeGameList,
  recordingOf,
  restartGame,
  resume,
  updateKeptGame,
} from "./kept-games.js";
import { makeDeleteButton } from "./records.js";
import { textArea } from "./rows.js";
import { save, saveAs, share } from "./saving.js";
import { stage } from "./screen.js";
import { pack, rewrite } from "./tools.js";
import { blankDraft, builtInGames, isRunning, openDraft, run, work } from "./workspace.js";

/** That of a recording. The module has the exact limit for each kind of file. */
const MOST_FILE_BYTES = 64 << 20;

const fileField = find("file", HTMLInputElement);
/** What was last cut or copied from the editor. Pasted back, it is still the user's own typing. */
let ownClipping = "";

/** @param {BuiltInGame} game */
function openGame({ id, title, machine, text }) {
  const onto = { ...blankDraft(), name: title, machine };
  const { draft } = askPlayground("import", { name: "", onto }, new TextEncoder().encode(text));
  openDraft({ draft, storeKey: id }, { address: id });
}

function openBlank() {
  openDraft({ draft: blankDraft(), storeKey: `new-${Date.now()}` });
}

/** @param {Import} request @param {Uint8Array} bytes */
function openBytes(request, bytes) {
  try {
    const imported = askPlayground("import", request, bytes);
    const { choices, isRecording, unmended } = imported;
    if (request.pick === undefined && choices.length > 1) {
      const rows = choices.map(([pick, summary]) => [
        makeButton(`${pick}: ${summary}`, () => openBytes({ ...request, pick }, bytes)),
      ]);
      showSheet("Which program?", makeMenu(rows));
    } else openDraft(imported, { recording: isRecording ? bytes : undefined, unmended });
  } catch (cause) {
    notify(cause);
  }
}

/** @param {File} file */
async function openFile(file) {
  if (file.size > MOST_FILE_BYTES) return notify(`${file.name} is too large to be a program.`);
  const bytes = await file.arrayBuffer().catch(() => notify(`${file.name} cannot be read.`));
  if (bytes) openBytes({ name: file.name }, new Uint8Array(bytes));
}

/** A paste into an empty editor takes the title, machine and data that are there.
 * @param {string} text */
function openPasted(text) {
  const link = /^\s*\w+:\S*#(v\d+\.\S+)\s*$/.exec(text)?.[1];
  if (link) return openAddress(link);
  const onto = work.draft.text ? blankDraft() : { ...work.draft };
  const taken = keptDrafts().map(({ draft }) => draft.name);
  for (let number = 1; !onto.name; number++) {
    const name = number === 1 ? "Pasted listing" : `Pasted listing ${number}`;
    if (!taken.includes(name)) onto.name = name;
  }
  openBytes({ name: "", onto }, new TextEncoder().encode(text));
}

/** Opens what was pasted or dropped. Text that goes into the midst of other text is an edit.
 * @param {Event} event @param {DataTransfer | null} transfer */
function receive(event, transfer) {
  const text = transfer?.getData("text/plain") ?? "";
  // Text copied from a word processor comes with a picture of itself.
  const file = event.type === "paste" && text ? undefined : transfer?.files[0];
  const { value, selectionStart, selectionEnd } = textArea;
  const staying = value.slice(0, selectionStart) + value.slice(selectionEnd);
  const isOwn = text.replaceAll("\r", "") === ownClipping;
  const isNewText = event.target === textArea && !staying.trim() && !isOwn;
  if (!file && isForForm(event) && !isNewText) return;
  event.preventDefault();
  if (file) void openFile(file);
  else if (text) openPasted(text);
}

/** Opens what an address's fragment names; failing that, the latest draft or the first game.
 * @param {string} fragment */
function openAddress(fragment) {
  const drafts = keptDrafts();
  const game = builtInGames.find(({ id }) => id === fragment);
  const kept = drafts.find(({ key }) => key === fragment);
  const openUsual = () => {
    if (drafts[0]) openDraft(drafts[0]);
    else if (builtInGames[0]) openGame(builtInGames[0]);
  };
  try {
    if (game) openGame(game);
    else if (kept) openDraft(kept);
    else if (fragment.startsWith("draft.")) {
      throw new Error(
        "This browser has no such draft. It was deleted, or is in another browser, where Share makes a link.",
      );
    } else if (fragment) openDraft(askPlayground("fromLink", fragment), { address: fragment });
    else openUsual();
  } catch (cause) {
    if (!work.draft.text) openUsual();
    notify(cause);
  }
}

/** @param {GameRecord & Listed} game */
function openKeptGame(game) {
  try {
    const { draft } = askPlayground("import", { name: "" }, recordingOf(game));
    const own = keptDrafts().find(({ storeKey }) => storeKey === game.storeKey);
    const builtIn = builtInGames.find(({ id }) => id === game.storeKey);
    const before = work;
    if (own && askPlayground("programId", own.draft) === game.programId) openDraft(own);
    else openDraft({ draft, storeKey: game.storeKey }, { address: own ? undefined : builtIn?.id });
    if (work !== before) resume(game);
  } catch (cause) {
    notify(cause);
  }
}

function showPrograms() {
  updateKeptGame();
  const drafts = keptDrafts().map((listed) => {
    const start = listed.draft.text.trim().split("\n")[0]?.slice(0, 30);
    const title = listed.draft.name || start || "Untitled";
    const detail = [new Date(listed.changed).toLocaleString(), listed.draft.name && start];
    return [
      makeChoice(title, detail.filter(Boolean).join(" · "), () => openDraft(latestOf(listed))),
      makeDeleteButton(listed, title, showPrograms),
    ];
  });
  const games = builtInGames.map((game) => [makeButton(game.title, () => openGame(game))]);
  showSheet(
    "Programs",
    makeMenu([[makeButton("New program", openBlank)], ...games]),
    ...(drafts.length > 0 ? [make("h3", "Kept in this browser"), makeMenu(drafts)] : []),
    ...makeGameList(keptGames(), openKeptGame, showPrograms),
  );
}

/** The editor's text is run, unless the machine has it already and may have typed lines too. */
function runOrRestart() {
  if (document.activeElement === stage && isRunning()) restartGame();
  else run();
}

// These two work in the editor as well, so they come before the game's keys.
addEventListener(
  "keydown",
  (event) => {
    // BASIC is often typed with Caps Lock on.
    const key = event.key === "S" && !event.shiftKey ? "s" : event.key;
    const action = { Enter: runOrRestart, s: save }[key];
    if (!action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    action();
  },
  { capture: true },
);
addEventListener("paste", (event) => receive(event, event.clipboardData));
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("dragover", (event) => isForForm(event) || event.preventDefault());
addEventListener("hashchange", () => openAddress(location.hash.slice(1)));
for (const type of ["cut", "copy"]) {
  textArea.addEventListener(type, () => {
    ownClipping = textArea.value.slice(textArea.selectionStart, textArea.selectionEnd);
  });
}
fileField.addEventListener("change", () => {
  if (fileField.files?.[0]) void openFile(fileField.files[0]);
  fileField.value = "";
});
onClick("open", () => fileField.click());
onClick("save", save);
onClick("save-as", () => saveAs());
onClick("share", share);
onClick("minify", () => rewrite("minify", "Minify"));
onClick("explain", () => rewrite("explain", "Explain"));
onClick("pack", pack);
onClick("programs", showPrograms);

byId("games").append(...builtInGames.map((game) => makeButton(game.title, () => openGame(game))));
setText("credit", builtInGames.map(({ title, credit }) => `${title}: ${credit}`).join(" "));
openAddress(location.hash.slice(1));
