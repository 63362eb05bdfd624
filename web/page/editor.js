// The text area, with its line numbers, its error mark and its size counts.

import { ask } from "./core.js";
import { byId, find, make, messageOf, onClick, setText } from "./dom.js";

const MOST_PRINTED_CHARACTERS = 20_000;

export const textArea = find("text", HTMLTextAreaElement);
/** An unseen copy of the text, a line to an element. It wraps as the text area does, so it gives
 * that its height, and carries the numbers and the mark. */
const rows = byId("rows");
/** @type {number | null} */
let problemRow = null;

export function layOutRows() {
  const lines = textArea.value.split("\n");
  while (rows.children.length > lines.length) rows.lastChild?.remove();
  const existing = [...rows.children];
  lines.forEach((line, index) => {
    const row = existing[index] ?? rows.appendChild(make("div"));
    if (row.textContent !== line) row.textContent = line;
  });
  // BASIC's lines have numbers of their own.
  rows.parentElement?.classList.toggle("numbered", !/^\s*\d/.test(textArea.value));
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

/** @param {string[]} remarks @param {boolean} canTidy */
export function showRemarks(remarks, canTidy) {
  byId("remarks").hidden = remarks.length === 0;
  byId("tidy").hidden = !canTidy;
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

/** Counts the draft, and shows what can be found wrong without running it. @param {Draft} draft */
export function showReview(draft) {
  byId("sizes").replaceChildren();
  byId("strip").hidden = !draft.data && !draft.files;
  setText("detect", "Detect");
  showRemarks([], false);
  showProblem(null);
  if (!draft.text.trim()) return;
  try {
    const review = ask("review", draft);
    const verdicts = review.verdicts.map(({ name, fits, reason }) =>
      Object.assign(make("span", name), { title: reason, className: fits ? "fits" : "over" }),
    );
    byId("sizes").append(make("b", review.counts), ...verdicts);
    if (!draft.machine) setText("detect", `Detect: ${review.machineName}`);
    showRemarks([...review.repairs, ...review.notes], review.repairs.length > 0);
    showProblem(review.problem);
  } catch (cause) {
    showRefusal(cause);
  }
}

onClick("problem", () => {
  if (problemRow === null) return;
  const before = textArea.value.split("\n").slice(0, problemRow);
  const offset = before.reduce((sum, line) => sum + line.length + 1, 0);
  textArea.focus({ preventScroll: true });
  textArea.setSelectionRange(offset, offset);
  rows.children[problemRow]?.scrollIntoView({ block: "center" });
});
