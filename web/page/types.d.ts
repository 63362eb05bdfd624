// What the page is given by `typein export`, and what it says to the module in `crates/web`.

/** A program's title and help. All of it is plain text. */
interface About {
  title: string;
  credit: string;
  rules: string;
  keys: [key: string, meaning: string][];
}

interface ExportedGame extends About {
  /** The program, as a recording that may have no frames. */
  recording: string;
  carts: Record<string, string>;
  storeKey: string;
}

interface BuiltInGame extends About {
  id: string;
  text: string;
}

interface Draft {
  name: string;
  machine: string;
  text: string;
  data?: string;
  label?: string;
  files?: Record<string, string>;
  smallRam?: boolean;
}

interface Imported {
  draft: Draft;
  storeKey: string;
  isRecording?: boolean;
  remarks?: string[];
  choices?: [pick: string, summary: string][];
}

interface Problem {
  message: string;
  /** The line of the editor's text, counted from 0. */
  row: number | null;
  description: string;
}

interface Review {
  machineName: string;
  counts: string;
  verdicts: { name: string; fits: boolean; reason: string }[];
  repairs: string[];
  notes: string[];
  problem: Problem | null;
}

interface Launch {
  seed: number;
  unixTime: number;
  store?: string | null;
  carts?: Record<string, string>;
}

interface Needs {
  mouse: boolean;
  pad: boolean;
  joystick: boolean;
  keys: string[];
  keyboard: boolean;
}

interface Started {
  machine: string;
  machineName: string;
  width: number;
  height: number;
  frameRate: number;
  sampleRate: number;
  needs: Needs;
  warning: string | null;
}

interface State {
  frame: number;
  revision: number;
  isPaused: boolean;
  isRewinding: boolean;
  isFastForwarding: boolean;
  isHalted: boolean;
  isAtPrompt: boolean;
  speed: string;
  /** How much of a recording is over, in percent, while one replays. */
  replayed: number | null;
  drift: number | null;
  problem: Problem | null;
  printed: string[];
  copied: string | null;
}

/** Each request's argument and reply. */
interface Requests {
  playFile: [Launch, Started];
  playDraft: [[Draft, Launch], Started];
  import: [{ name: string; pick?: string }, Imported];
  review: [Draft, Review];
  tidy: [Draft, Draft];
  download: [Draft, [ending: string, text: string]];
  toLink: [Draft, string];
  fromLink: [string, Imported];
}

/** The same for what is asked of the running game. */
interface Orders {
  advance: [number, State];
  draw: [null, null];
  restart: [Launch, null];
  pause: [boolean, null];
  rewind: [boolean, null];
  fastForward: [boolean, null];
  stepFrame: [null, null];
  faster: [null, null];
  slower: [null, null];
  skipReplay: [null, null];
  press: [[code: string, key: string], boolean];
  release: [string, null];
  releaseAll: [null, null];
  gamepads: [number[], null];
  point: [[x: number, y: number], null];
  buttons: [number, null];
  scroll: [number, null];
  paste: [string, null];
  changedStore: [null, string | null];
  listing: [null, string];
  peek: [[address: number, length: number], number[]];
  variables: [null, Record<string, string>];
  text: [null, string[] | null];
}

interface ModuleExports {
  memory: WebAssembly.Memory;
  buffer_resize(number: number, length: number): void;
  buffer_address(number: number): number;
  buffer_length(number: number): number;
  answer(): void;
}

/** For the browser's console. */
declare var typein: {
  state(): State | undefined;
  peek(address: number, length?: number): number[];
  variables(): Record<string, string>;
  text(): string[] | null;
};
