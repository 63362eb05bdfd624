// Filters and animation. Without it the page still shows everything, and links to each animation.
const form = document.querySelector("form");
const cards = [...document.querySelectorAll("article")];
const screens = [...document.querySelectorAll(".moves")];
const stills = new Map(screens.map((screen) => [screen, screen.firstChild.src]));

function animate(screen) {
  const plays = form.elements.animate.checked || screen.matches(":hover, :focus-visible");
  if (screen.classList.contains("playing") === plays) return;
  screen.classList.toggle("playing", plays);
  screen.firstChild.src = plays ? screen.href : stills.get(screen);
}

function update() {
  const { words, tag } = Object.fromEntries(new FormData(form));
  for (const card of cards) {
    const parts = [...card.querySelectorAll("h2, .path, .badges, .error")];
    const text = parts.map((part) => part.textContent).join(" ").toLowerCase();
    const isFound = words.toLowerCase().split(" ").every((word) => text.includes(word));
    card.hidden = !isFound || !card.dataset.tags.split(" ").includes(tag);
  }
  screens.forEach(animate);
}

for (const screen of screens) {
  for (const event of ["mouseenter", "mouseleave", "focus", "blur"]) {
    screen.addEventListener(event, () => animate(screen));
  }
}
form.addEventListener("input", update);
form.addEventListener("submit", (event) => event.preventDefault());
form.hidden = false;
update();
