const { Chord } = require("chordsheetjs");

// By its pitch, since the library keeps names such as Sol and H as they were written.
const NOTES = ["C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"];
const name = (key) => NOTES[key.effectiveGrade];

function parse(symbol) {
  const chord = Chord.parse(symbol);
  // It also reads numerals, and a bass alone. Neither has a root to judge.
  if (!chord?.root || chord.isNumeral() || chord.isNumeric()) return { error: "no chord" };
  return { root: name(chord.root), bass: name(chord.bass ?? chord.root) };
}

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { question, symbol } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ question, ...parse(symbol) }));
  } catch (error) {
    console.log(JSON.stringify({ question, error: String(error) }));
  }
});
