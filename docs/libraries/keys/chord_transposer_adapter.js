const { transpose, Chord } = require("chord-transposer");

function identify(text) {
  const song = transpose(text);
  const chords = song.tokens.flat().filter((token) => token instanceof Chord);
  // getKey gives a key signature, which it takes from the first chord and that chord's mode.
  const { majorKey, relativeMinor } = song.getKey();
  return { chords: chords.map(String), top: [chords[0].isMinor() ? relativeMinor : majorKey] };
}

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { question } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ question, ...identify(question) }));
  } catch (error) {
    console.log(JSON.stringify({ question, error: error.message }));
  }
});
