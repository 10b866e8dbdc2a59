const teoria = require("teoria");

const name = (note) => note.name().toUpperCase() + note.accidental();

function parse(symbol) {
  const chord = teoria.chord(symbol);
  return { root: name(chord.root), bass: name(chord.bass()), notes: chord.notes().map(name) };
}

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { question, symbol } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ question, ...parse(symbol) }));
  } catch (error) {
    console.log(JSON.stringify({ question, error: String(error) }));
  }
});
