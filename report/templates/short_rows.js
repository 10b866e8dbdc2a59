// Questions that the page has no room for in full. Their lines are laid out a batch at a time.
const BATCH = 500;
const short = document.getElementById("short");
const [shortList, showMore] = short.querySelectorAll("ol, button");
const [blankRow, badges, shortText] = [...short.querySelectorAll("template")].map((it) => it.content);
const shortLines = shortText.textContent.split("\n").filter(Boolean);
const engines = [...blankRow.querySelectorAll("[data-engine]")].map((it) => it.dataset.engine);
const foldedLines = [];
let waitingLines = [];

function parseLine(line) {
  const [number, text, expected, group, ...fields] = line.split("\t");
  const answers = fields.map((it, place) => ({
    engine: engines[place],
    mark: it[0],
    said: it.slice(1),
    text: () => folded([text, expected, group, it].join(" | ")),
  }));
  return { number: Number(number), text, expected, group, answers };
}

// A quick first sieve, since there may be a hundred thousand.
const linesWith = (text) =>
  shortLines.filter((line, place) => !text || (foldedLines[place] ??= folded(line)).includes(text));

function shortRow({ number, text, expected, answers }) {
  const row = blankRow.cloneNode(true);
  const [question, ...cells] = row.querySelectorAll("p");
  const heading = [number, text, expected && `Expected: ${expected}`];
  for (const [place, words] of heading.entries()) question.children[place].textContent = words;
  for (const [place, { engine, mark, said }] of answers.entries()) {
    const badge = [...badges.children].find((it) => it.textContent === mark);
    cells[place].firstChild.replaceWith(badge.cloneNode(true));
    cells[place].lastChild.textContent = said;
    cells[place].hidden = !isChosen(engine);
  }
  return row;
}

function showBatch() {
  shortList.append(...waitingLines.slice(0, BATCH).map(parseLine).map(shortRow));
  waitingLines = waitingLines.slice(BATCH);
  showMore.hidden = !waitingLines.length;
  showMore.textContent = `Show more of the other ${waitingLines.length.toLocaleString("en")}`;
}

function showShort(lines) {
  waitingLines = lines;
  short.hidden = !lines.length;
  shortList.replaceChildren();
  showBatch();
}

showMore.addEventListener("click", showBatch);
