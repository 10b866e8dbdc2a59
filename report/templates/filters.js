// Shows what the controls ask for.
const form = document.getElementById("filters");
const controls = [...form.elements].filter((it) => it.name);
const menu = document.querySelector("nav");
const menuEngine = document.getElementById("engine");
const cards = [...document.querySelectorAll("article")];
const engineParts = [...document.querySelectorAll("[data-engine]")];
const searchable = new Map();

form.elements.only.append(document.getElementById("only").content);

const isChosen = (engine) => [engine, ""].includes(root.dataset.chosen);

// Lower case, without accents or apostrophes, and with ♭ and ♯ as they are typed.
const folded = (text) =>
  text.normalize("NFD").replace(/[\p{M}'’]/gu, "").replaceAll("♭", "b").replaceAll("♯", "#").toLowerCase();
const wordsOf = (text) => folded(text).match(/[\p{L}\p{N}#]+/gu) ?? [];

// "AC/DC" is found by "ac dc" and by "acdc". A song's words and the unlikely keys would match anything.
function textOf(card, response) {
  if (!searchable.has(response)) {
    const parts = response.querySelectorAll(".reading > :not(.analysis), .analysis:not(.sheet) p, dd:not(.faint)");
    const texts = [card.dataset.text, ...[card.querySelector("header, summary"), ...parts].map((it) => it.textContent)];
    const whole = texts.join(" ");
    const runTogether = whole.split(/\s+/).map((it) => wordsOf(it).join(""));
    searchable.set(response, ` ${[...wordsOf(whole), ...runTogether].join(" ")} `);
  }
  return searchable.get(response);
}

// A bare chord must match whole, or "F" would find F# and every word with an f.
const needles = (query) => wordsOf(query).map((it) => (/^[a-g][#b]?m?$/.test(it) ? ` ${it} ` : it));

function matcher({ text, mark, only, group }) {
  const wanted = needles(text);
  const picked = JSON.parse(form.elements.only.selectedOptions[0].dataset.numbers ?? "{}");
  return (card) => {
    const isPicked = (engine) => picked[engine]?.includes(Number(card.id.slice(1)));
    const fits = (response) =>
      isChosen(response.dataset.engine) &&
      (!mark || mark.includes(response.dataset.mark)) &&
      (!only || isPicked("") || isPicked(response.dataset.engine)) &&
      wanted.every((word) => textOf(card, response).includes(word));
    return (!group || card.dataset.group === group) && [...card.querySelectorAll(".response")].some(fits);
  };
}

function showEngine(engine) {
  if (root.dataset.chosen === engine) return;
  root.dataset.chosen = menuEngine.value = engine;
  for (const part of engineParts) {
    part.hidden = !isChosen(part.dataset.engine);
    if (part.matches("details") && part.dataset.engine === engine) part.open = true;
  }
  keepTabStopsInSight();
}

function filter() {
  const wanted = Object.fromEntries(new FormData(form));
  showEngine(wanted.engine);
  const matches = matcher(wanted);
  for (const card of cards) card.hidden = !matches(card);
  const shown = cards.filter((card) => !card.hidden).length;
  const count = shown.toLocaleString("en");
  // The menu says so too, for a reader who has scrolled past the controls.
  const { dataset } = menu.querySelector(`[href='#${form.closest("section").id}']`);
  if (shown < cards.length) dataset.count = count;
  else delete dataset.count;
  const output = form.querySelector("output");
  const engine = wanted.engine && `, for ${wanted.engine}`;
  // The control is too narrow for a long name.
  output.value = `${count} of ${output.dataset.whole}${engine}${wanted.only && `. ${wanted.only}`}`;
}

// A value that a control does not offer, as in a link to an older report, is dropped.
function setFilters(query) {
  for (const control of controls) {
    control.value = query.get(control.name) ?? "";
    if (control.selectedIndex === -1) control.value = "";
  }
  filter();
}

const currentFilters = () => new URLSearchParams([...new FormData(form)].filter(([, it]) => it));

addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, select")) {
    event.preventDefault();
    form.elements.text.focus();
  }
});
