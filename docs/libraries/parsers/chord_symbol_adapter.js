const { chordParserFactory } = require("chord-symbol/lib/chord-symbol.js");

const parseChord = chordParserFactory();

function parse(symbol) {
  const { error, normalized } = parseChord(symbol);
  if (error) return { error: error[0].message };
  const { rootNote, bassNote, notes } = normalized;
  return { root: rootNote, bass: bassNote || rootNote, notes };
}

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { question, symbol } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ question, ...parse(symbol) }));
  } catch (error) {
    console.log(JSON.stringify({ question, error: String(error) }));
  }
});
