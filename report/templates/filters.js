// Shows what the controls ask for.
const form = document.getElementById("filters");
const controls = [...form.elements].filter((it) => it.name);
const cards = [...document.querySelectorAll("article")];
const engineParts = [...document.querySelectorAll("[data-engine]")];
const searchable = new Map();

const folded = (text) =>
  text.normalize("NFC").replaceAll("♭", "b").replaceAll("♯", "#").replace(/\s+/g, " ").toLowerCase();
const isChosen = (engine) => [engine, ""].includes(root.dataset.chosen);

// The reasons are left out, since they name many keys that are not the answer.
function textOf(card, response) {
  if (!searchable.has(response)) {
    const parts = [card.firstElementChild, ...response.querySelectorAll(".reading > *, dd")];
    const texts = [card.dataset.text, card.dataset.group, ...parts.map((it) => it.textContent)];
    searchable.set(response, folded(texts.join(" | ")));
  }
  return searchable.get(response);
}

function parseCard(card) {
  const answers = [...card.querySelectorAll(".response")].map((response) => ({
    ...response.dataset,
    text: () => textOf(card, response),
  }));
  return { number: Number(card.id.slice(1)), group: card.dataset.group, answers };
}

// By engine, the numbers of the questions that the Only filter picks; under "" for any engine.
function picked() {
  const gaps = JSON.parse(form.elements.only.selectedOptions[0].dataset.gaps ?? "{}");
  const numbers = (steps, sum = 0) => new Set(steps.map((step) => (sum += step)));
  return new Map(Object.entries(gaps).map(([engine, steps]) => [engine, numbers(steps)]));
}

// The test of a card or a line, which is parsed only if some filter is set.
function matcher({ text, mark, only, group }, parse) {
  if (!(text || mark || only || group)) return () => true;
  const numbers = picked();
  return (item) => {
    const question = parse(item);
    const isPicked = (engine) => numbers.get(engine)?.has(question.number);
    const fits = (answer) =>
      isChosen(answer.engine) &&
      (!mark || mark.includes(answer.mark)) &&
      (!only || isPicked("") || isPicked(answer.engine)) &&
      (!text || answer.text().includes(text));
    return (!group || question.group === group) && question.answers.some(fits);
  };
}

function showEngine(engine) {
  if (root.dataset.chosen === engine) return;
  root.dataset.chosen = engine;
  for (const part of engineParts) {
    part.hidden = !isChosen(part.dataset.engine);
    if (part.matches("details") && part.dataset.engine === engine) part.open = true;
  }
  keepTabStopsInSight();
}

function filter() {
  const wanted = Object.fromEntries(new FormData(form));
  wanted.text = folded(wanted.text).trim();
  showEngine(wanted.engine);
  const matches = matcher(wanted, parseCard);
  for (const card of cards) card.hidden = !matches(card);
  const lines = linesWith(wanted.text).filter(matcher(wanted, parseLine));
  showShort(lines);
  const shown = cards.filter((card) => !card.hidden).length + lines.length;
  const count = shown.toLocaleString("en");
  // The menu says so too, for a reader who has scrolled past the controls.
  const { dataset } = document.querySelector("nav [href='#questions']");
  if (shown < cards.length + shortLines.length) dataset.count = count;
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
