// Games kept for another day, as recordings in the browser's storage. Once kept, a game stays up
// to date as it is played, and comes back when its program is next opened.

import { ask, order, replyFile } from "./core.js";
import {
  download,
  make,
  makeButton,
  makeChoice,
  makeMenu,
  messageOf,
  notify,
  sheet,
  showSheet,
} from "./dom.js";
import { downloadCapture, player, start, stop } from "./player.js";
import { listRecords, makeDeleteButton, RecordSlot } from "./records.js";
import { stage } from "./screen.js";
import { recall } from "./storage.js";

const KEEP_INTERVAL = 1000;
/** A long recording is dear to write, so it waits a further interval for each so many characters.
 * It is always written when the page is left. */
const CHARACTERS_PER_INTERVAL = 20_000;

/** The program that the page was last told to play. @type {{setup: Setup, id: string} | undefined} */
let original;
/** The game in play, if it is being kept.
 * @type {{slot: RecordSlot<"game">, isAskedFor: boolean, moment?: string, isOpened?: boolean} | undefined} */
let followed;
let intervalsToWait = 0;
let hasKeepingFailed = false;

export const keptGames = () => listRecords("game", ({ packed }) => typeof packed === "string");

/** @param {GameRecord} game */
export function recordingOf({ packed }) {
  ask("unpack", packed);
  return replyFile();
}

/** Changes whenever the game's recording does. @param {State} state */
const momentOf = ({ length, revision }) => `${length} ${revision}`;

/** Starts a program afresh. @param {Setup} setup */
export function play(setup) {
  updateKeptGame();
  original = { setup, id: start(setup).programId };
  followed = undefined;
}

export function stopPlaying() {
  updateKeptGame();
  stop();
  original = followed = undefined;
}

/** Goes on with the game that was last kept of the program in play, if there is one. */
export function resumeLatest() {
  const latest = keptGames().find(
    ({ storeKey, programId }) => storeKey === original?.setup.storeKey && programId === original.id,
  );
  if (latest && !latest.isSetAside) resume(latest);
}

/** @param {GameRecord & Listed} game */
export function resume(game) {
  if (!original) return;
  try {
    updateKeptGame();
    start({ ...original.setup, program: recordingOf(game), isResumed: true });
  } catch (cause) {
    return notify(`The kept game cannot be opened, and is left as it is. ${messageOf(cause)}`);
  }
  const [slot, moment] = [new RecordSlot("game", game), momentOf(order("state"))];
  followed = { slot, isAskedFor: game.isAskedFor, moment, isOpened: true };
  sheet.close();
  /** @param {string} label @param {() => void} action */
  const choice = (label, action) =>
    makeButton(label, () => {
      action();
      stage.focus();
    });
  const playOn = choice("Play on", () => order("state").isPaused && order("obey", "pause"));
  notify("Your game is where you left it.", playOn, choice("New game", newGame));
}

/** Writes the game in play if it has moved on, and tells whether it is safe. Lines typed at the
 * prompt are work, so a game that has some is kept unasked.
 * @param {{isSetAside?: boolean, isForced?: boolean}} [options] */
export function updateKeptGame({ isSetAside = false, isForced = isSetAside } = {}) {
  if (!player.current || !original) return true;
  const state = order("state");
  if (order("hasTypedLines")) followed ??= { slot: new RecordSlot("game"), isAskedFor: false };
  if (!followed) return true;
  const moment = momentOf(state);
  if (moment === followed.moment && !isForced) return true;
  // A recording that this release plays differently is left for one that does not.
  if (state.drift !== null && followed.isOpened) {
    followed = { slot: new RecordSlot("game"), isAskedFor: followed.isAskedFor };
  }
  const [packed, { storeKey, about }] = [order("pack"), original.setup];
  const { slot, isAskedFor } = followed;
  const names = { storeKey, programId: original.id, title: about.title };
  const isKept = slot.write({ ...names, isAskedFor, isSetAside, packed });
  intervalsToWait = Math.floor(packed.length / CHARACTERS_PER_INTERVAL);
  if (isKept) followed.moment = moment;
  else if (!hasKeepingFailed) {
    const save = makeButton("Download it", downloadGame);
    notify("This browser will not keep the game: its storage is full or forbidden.", save);
  }
  hasKeepingFailed = !isKept;
  return isKept;
}

export function keepGame() {
  followed = { slot: new RecordSlot("game"), ...followed, isAskedFor: true };
  hasKeepingFailed = false;
  if (updateKeptGame({ isForced: true })) order("say", "Kept: it comes back where you leave it");
}

/** Leaves the game in play in the list, where it no longer comes back by itself. */
function setAside() {
  updateKeptGame({ isSetAside: true });
  followed = undefined;
}

/** A restart never wipes a game that the player asked to keep. */
export function restartGame() {
  if (followed?.isAskedFor) setAside();
  order("obey", "restart");
}

/** Unlike a restart, this goes back to the page's own program. */
function newGame() {
  setAside();
  if (original) start(original.setup);
  sheet.close();
}

const downloadGame = () => downloadCapture("keepGame");

/** @param {(GameRecord & Listed)[]} games
 * @param {(game: GameRecord & Listed) => void} open @param {() => void} showList */
export function makeGameList(games, open, showList) {
  const afterDeleting = () => {
    if (followed && recall(followed.slot.key) === null) followed = undefined;
    showList();
  };
  const rows = games.map((game) => {
    const why = game.isAskedFor ? "" : ", with lines typed at the prompt";
    return [
      makeChoice(game.title, new Date(game.changed).toLocaleString() + why, () => open(game)),
      makeButton("Download", () => download(`${game.title}.rec`, recordingOf(game))),
      makeDeleteButton(game, game.title, afterDeleting),
    ];
  });
  return rows.length > 0 ? [make("h3", "Games kept in this browser"), makeMenu(rows)] : [];
}

export function showKeptGames() {
  updateKeptGame();
  const games = keptGames().filter(
    ({ storeKey, programId }) =>
      storeKey === original?.setup.storeKey || programId === original?.id,
  );
  const now = [
    [makeChoice("Download this game", "A recording, for typein or its playground", downloadGame)],
    [makeButton("New game", newGame)],
  ];
  showSheet("Kept games", makeMenu(now), ...makeGameList(games, resume, showKeptGames));
}

setInterval(() => intervalsToWait-- > 0 || updateKeptGame(), KEEP_INTERVAL);
addEventListener("pagehide", () => updateKeptGame());
document.addEventListener("visibilitychange", () => updateKeptGame());
addEventListener("beforeunload", (event) => updateKeptGame() || event.preventDefault());
