// The ways into and out of the playground: games, files, pasted text, links and kept drafts.

import { ask } from "./core.js";
import {
  byId,
  find,
  isForForm,
  make,
  makeButton,
  notify,
  onClick,
  setText,
  showSheet,
} from "./dom.js";
import { keptDrafts } from "./drafts.js";
import { showRemarks, textArea } from "./editor.js";
import { keep } from "./storage.js";
import { builtInGames, openDraft, run, work } from "./workspace.js";

/** That of a recording. The module has the exact limit for each kind of file. */
const MOST_FILE_BYTES = 64 << 20;
/** Some chat programs and mail readers cut longer links short. */
const SAFE_LINK_LENGTH = 2000;

const fileField = find("file", HTMLInputElement);

/** @param {BuiltInGame} game */
function openGame({ id, title, text }) {
  const { draft } = ask("import", { name: id }, new TextEncoder().encode(text));
  openDraft({ draft: { ...draft, name: title }, storeKey: id }, { address: id });
}

function openBlank() {
  openDraft({ draft: { name: "", machine: "", text: "" }, storeKey: `new-${Date.now()}` });
}

/** @param {string} name @param {Uint8Array} bytes @param {string} [pick] */
function openBytes(name, bytes, pick) {
  try {
    const imported = ask("import", { name, pick }, bytes);
    const { choices = [], remarks = [], isRecording } = imported;
    if (pick === undefined && choices.length > 1) {
      const buttons = choices.map(([choice, summary]) =>
        makeButton(`${choice}: ${summary}`, () => openBytes(name, bytes, choice)),
      );
      showSheet("Which program?", make("menu", ...buttons.map((button) => make("li", button))));
    } else if (openDraft(imported, { recording: isRecording ? bytes : undefined })) {
      if (remarks.length > 0) showRemarks(remarks, false);
    }
  } catch (cause) {
    notify(cause);
  }
}

/** @param {File} file */
async function openFile(file) {
  if (file.size > MOST_FILE_BYTES) return notify(`${file.name} is too large to be a program.`);
  const bytes = await file.arrayBuffer().catch(() => notify(`${file.name} cannot be read.`));
  if (bytes) openBytes(file.name, new Uint8Array(bytes));
}

/** Whether text that is about to replace all of the editor's is another machine's program, or a
 * page with several, and so no edit of this one. @param {Uint8Array} bytes */
function isOtherProgram(bytes) {
  if (textArea.selectionEnd - textArea.selectionStart < textArea.value.length) return false;
  try {
    const { draft, choices = [] } = ask("import", { name: "" }, bytes);
    const isOtherMachine = ![work.draft.machine, ""].includes(draft.machine);
    return (
      choices.length > 1 || (isOtherMachine && (work.draft.text !== "" || !work.draft.machine))
    );
  } catch {
    return false;
  }
}

/** Opens what was pasted or dropped. Text that is aimed at a field is left to the field.
 * @param {Event} event @param {DataTransfer | null} transfer */
function receive(event, transfer) {
  const bytes = new TextEncoder().encode(transfer?.getData("text/plain"));
  // Text copied from a word processor comes with a picture of itself.
  const file = event.type === "paste" && bytes.length > 0 ? undefined : transfer?.files[0];
  const isEdit = isForForm(event) && !(event.target === textArea && isOtherProgram(bytes));
  if (isEdit && !file) return;
  event.preventDefault();
  if (file) void openFile(file);
  else if (bytes.length > 0) openBytes("Pasted listing", bytes);
}

/** Opens what the address names; failing that, the latest draft or the first game. */
function followAddress() {
  const fragment = location.hash.slice(1);
  const drafts = keptDrafts();
  const game = builtInGames.find(({ id }) => id === fragment);
  const kept = drafts.find(({ key }) => key === fragment);
  const openUsual = () => {
    if (drafts[0]) openDraft(drafts[0], { address: drafts[0].key });
    else if (builtInGames[0]) openGame(builtInGames[0]);
  };
  try {
    if (game) openGame(game);
    else if (kept) openDraft(kept, { address: kept.key });
    else if (fragment.startsWith("draft.")) {
      throw new Error("That program is kept in another browser. Use Share there to make a link.");
    } else if (fragment) openDraft(ask("fromLink", fragment), { address: fragment });
    else openUsual();
  } catch (cause) {
    if (!work.draft.text) openUsual();
    notify(cause);
  }
}

function showPrograms() {
  const items = keptDrafts().map((kept) => {
    const { key, draft, changed } = kept;
    const title = draft.name || draft.text.trim().slice(0, 30) || "Untitled";
    const opener = makeButton(title, () => openDraft(kept, { address: key }));
    opener.append(make("small", new Date(changed).toLocaleString()));
    const remover = makeButton("Delete", () => {
      if (confirm(`Delete "${title}" for good?`)) keep(key, null);
      showPrograms();
    });
    return make("li", opener, remover);
  });
  const games = builtInGames.map((game) => makeButton(game.title, () => openGame(game)));
  const starts = [makeButton("New program", openBlank), ...games].map((one) => make("li", one));
  const heading = items.length > 0 ? [make("h3", "Kept in this browser")] : [];
  showSheet("Programs", make("menu", ...starts), ...heading, make("menu", ...items));
}

function share() {
  try {
    const link = new URL(`#${ask("toLink", work.draft)}`, location.href).href;
    const field = Object.assign(make("input"), { value: link, readOnly: true, ariaLabel: "Link" });
    const copier = makeButton("Copy", async () => {
      field.select();
      try {
        await navigator.clipboard.writeText(link);
        copier.textContent = "Copied";
      } catch {
        copier.textContent = "Copy it from the field";
      }
    });
    const remarks = [
      "The link holds the whole program. Nothing is sent anywhere.",
      link.length > SAFE_LINK_LENGTH && `At ${link.length} characters, some apps may cut it short.`,
      location.protocol === "file:" && "To share with others, put this folder on the web first.",
    ];
    const text = make("p", remarks.filter(Boolean).join(" "));
    showSheet("Share", text, make("menu", make("li", field, copier)));
    field.select();
  } catch (cause) {
    notify(cause);
  }
}

/** @returns {[ending: string, text: string]} */
function fileOfWork() {
  try {
    return ask("download", work.draft);
  } catch {
    return ["txt", work.draft.text];
  }
}

function save() {
  const [ending, text] = fileOfWork();
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(make("a"), { href, download: `${work.draft.name || "program"}.${ending}` }).click();
}

// These two work in the editor as well, so they come before the game's keys.
addEventListener(
  "keydown",
  (event) => {
    const action = { Enter: run, s: save }[event.key];
    if (!action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    action();
  },
  { capture: true },
);
addEventListener("paste", (event) => receive(event, event.clipboardData));
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("dragover", (event) => isForForm(event) || event.preventDefault());
addEventListener("hashchange", followAddress);
fileField.addEventListener("change", () => {
  if (fileField.files?.[0]) void openFile(fileField.files[0]);
  fileField.value = "";
});
onClick("open", () => fileField.click());
onClick("save", save);
onClick("share", share);
onClick("programs", showPrograms);

byId("games").append(...builtInGames.map((game) => makeButton(game.title, () => openGame(game))));
setText("credit", builtInGames.map(({ title, credit }) => `${title}: ${credit}`).join(" "));
followAddress();
