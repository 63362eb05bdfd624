// A page that plays one exported program.

import { order } from "./core.js";
import { content, isForForm, setText } from "./dom.js";
import { start } from "./player.js";
import { stage } from "./screen.js";

/** @type {ExportedGame} */
const exported = content;

setText("credit", exported.credit);
start(new TextEncoder().encode(exported.recording), exported, exported.storeKey, exported.carts);
// In a frame, taking the focus unasked would take the keys from the page around it.
if (top === self) stage.focus();

addEventListener("paste", (event) => {
  if (!isForForm(event)) order("paste", event.clipboardData?.getData("text/plain") ?? "");
});
