const filters = document.getElementById("filters");
const theme = document.getElementById("theme");
const cards = [...document.querySelectorAll("article")];
const folded = (text) => text.normalize("NFC").replace(/\s+/g, " ").toLowerCase();

function matches(card, { text, engine, mark, cause, group }) {
  if (group && card.dataset.group !== group) return false;
  if (text && !folded(card.querySelector(".sentence").textContent).includes(folded(text))) {
    return false;
  }
  return [...card.querySelectorAll(".reply")].some(
    ({ dataset }) =>
      (!engine || dataset.engine === engine) &&
      (!mark || mark.includes(dataset.mark)) &&
      (!cause || dataset.causes.split("|").includes(cause)),
  );
}

function filter(wanted) {
  for (const card of cards) card.hidden = !matches(card, wanted);
  const count = cards.filter((card) => !card.hidden).length;
  filters.querySelector("output").value = `${count} of ${cards.length} questions`;
}

// A link must reach its question even when the filters hide it.
function reveal(hash) {
  const card = document.getElementById(hash.slice(1));
  if (card?.hidden) {
    filters.reset();
    card.scrollIntoView();
  }
}

filters.addEventListener("input", () => filter(Object.fromEntries(new FormData(filters))));
filters.addEventListener("reset", () => filter({}));
filters.addEventListener("submit", (event) => event.preventDefault());
addEventListener("click", ({ target }) => reveal(target.closest("a")?.hash ?? ""));
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, select")) {
    event.preventDefault();
    filters.elements.text.focus();
  }
});
theme.addEventListener("click", () => {
  const { style } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
});
filters.hidden = theme.hidden = false;
filter({});
