// What stands around the editor's text: its machine, its error, its repairs and its output.

import { askPlayground, catalog } from "./core.js";
import { byId, find, messageOf, onClick, setText } from "./dom.js";
import { showCounts } from "./meter.js";
import { colourRows, rows, textArea } from "./rows.js";

const MOST_PRINTED_CHARACTERS = 20_000;

/** @type {number | null} */
let problemRow = null;

export const machineField = find("machine", HTMLSelectElement);
export const ramField = find("ram", HTMLSelectElement);
machineField.append(...catalog.machines.map(({ id, name }) => new Option(name, id)));

/** Offers the memory sizes of a machine, if it has a choice.
 * @param {string} machine @param {string} [chosen] */
function showRamSizes(machine, chosen = "") {
  const sizes = catalog.machines.find(({ id }) => id === machine)?.ramSizes ?? [];
  const options = sizes.map((size) => new Option(`${size}K`, size, false, size === chosen));
  ramField.replaceChildren(new Option("RAM", ""), ...options);
  ramField.hidden = sizes.length === 0;
}

/** @param {Problem | null} problem */
export function showProblem(problem) {
  problemRow = problem?.row ?? null;
  rows.querySelector(".wrong")?.classList.remove("wrong");
  if (problemRow !== null) rows.children[problemRow]?.classList.add("wrong");
  setText("problem", problem?.message ?? "");
}

/** @param {unknown} cause */
export function showRefusal(cause) {
  const message = messageOf(cause);
  showProblem({ message, row: null, description: message });
}

/** @param {string[]} remarks */
function showRemarks(remarks) {
  byId("remarks").hidden = remarks.length === 0;
  const more = remarks.length > 1 ? ` (and ${remarks.length - 1} more)` : "";
  setText("first-remark", `${remarks[0] ?? ""}${more}`);
  setText("remarks-text", remarks.join("\n"));
}

/** Adds lines from `printh`, or with none clears them. @param {string[]} [lines] */
export function showPrinted(lines) {
  const log = byId("printed");
  const text = lines ? `${log.textContent}${lines.join("\n")}\n` : "";
  setText("printed", text.slice(-MOST_PRINTED_CHARACTERS));
  log.scrollTop = log.scrollHeight;
}

/** Counts the draft, and shows what can be found wrong without running it.
 * @param {Draft} draft @param {string[]} remarks What was mended when it was opened. */
export function showReview(draft, remarks) {
  const review = draft.text.trim() ? askPlayground("review", draft) : undefined;
  const machine = catalog.machines.find(({ id }) => id === review?.machine);
  byId("strip").hidden = !draft.data && !draft.files;
  byId("mend").hidden = !review?.canMend;
  setText("detect", machine && !draft.machine ? `Detect: ${machine.name}` : "Detect");
  showRamSizes(draft.machine || (machine?.id ?? ""), draft.ram);
  colourRows(draft.machine || (machine?.id ?? ""));
  void showCounts({ ...draft }, review);
  showRemarks([...new Set([...remarks, ...(review?.remarks ?? [])])]);
  showProblem(review?.problem ?? null);
}

// A bar that appears below takes room from the text, and must not hide the line being typed.
new ResizeObserver(() => {
  if (document.activeElement !== textArea) return;
  const row = textArea.value.slice(0, textArea.selectionEnd).split("\n").length - 1;
  rows.children[row]?.scrollIntoView({ block: "nearest" });
}).observe(byId("paper"));

onClick("problem", () => {
  if (problemRow === null) return;
  const before = textArea.value.split("\n").slice(0, problemRow);
  const offset = before.reduce((sum, line) => sum + line.length + 1, 0);
  textArea.focus({ preventScroll: true });
  textArea.setSelectionRange(offset, offset);
  rows.children[problemRow]?.scrollIntoView({ block: "center" });
});
