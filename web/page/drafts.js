// The user's programs, in the browser's storage. Each has a key of its own, and is written at
// every change, so that opening another program, or another tab, never costs any text.

import { keep, keptKeys, recall } from "./storage.js";

const DRAFT_FORMAT = "typein-draft";
const DRAFT_VERSION = 1;

/** @typedef {{key: string, draft: Draft, storeKey: string, changed: number}} KeptDraft */

/** A draft that is open in this tab. */
export class Work {
  /** Its place in the storage, once it has one. */
  key = "";
  /** What this tab last saw there. @type {string | null} */
  #seen = null;
  /** Whether it has changes that the storage would not take. */
  isAtRisk = false;

  /** @param {{draft: Draft, storeKey: string, key?: string}} opened */
  constructor({ draft, storeKey, key }) {
    this.draft = draft;
    this.storeKey = storeKey;
    if (key) [this.key, this.#seen] = [key, recall(key)];
  }

  keep() {
    // If another tab has changed it since, both versions are kept.
    if (!this.key || recall(this.key) !== this.#seen) {
      this.key = `draft.${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;
      this.#seen = null;
    }
    const { draft, storeKey } = this;
    const stamp = { format: DRAFT_FORMAT, version: DRAFT_VERSION, changed: Date.now() };
    const text = JSON.stringify({ ...stamp, storeKey, draft });
    this.isAtRisk = !keep(this.key, text);
    if (!this.isAtRisk) this.#seen = text;
  }
}

/** Newest first. One that cannot be read is left where it is. @returns {KeptDraft[]} */
export function keptDrafts() {
  const drafts = keptKeys("draft.").flatMap((key) => {
    try {
      const kept = JSON.parse(recall(key) ?? "");
      const isKnown = kept.format === DRAFT_FORMAT && kept.version === DRAFT_VERSION;
      return isKnown && typeof kept.draft.text === "string" ? [{ ...kept, key }] : [];
    } catch {
      return [];
    }
  });
  return drafts.sort((one, other) => other.changed - one.changed);
}
