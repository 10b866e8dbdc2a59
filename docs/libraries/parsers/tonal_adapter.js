const { Chord } = require("tonal");

function parse(symbol) {
  const { empty, tonic, bass, notes } = Chord.get(symbol);
  // A bare suffix, such as m7, gives a type of chord that has no tonic.
  if (empty || !tonic) return { error: "no chord" };
  return { root: tonic, bass: bass || tonic, notes };
}

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { question, symbol } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ question, ...parse(symbol) }));
  } catch (error) {
    console.log(JSON.stringify({ question, error: String(error) }));
  }
});
