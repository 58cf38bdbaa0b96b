// Plays the benchmark's book at random, building its text, and prints how many games were won.
// Usage: node play_ink.js INKJS_FOLDER book.ink.json GAMES

const fs = require("node:fs");

const [inkjs, book, games] = process.argv.slice(2);
const { Story } = require(inkjs);

// inkjs's compiler starts the file with a byte order mark.
const story = new Story(fs.readFileSync(book, "utf8").trimStart());

// MINSTD. inkjs's own seeds have only 100 values, which would skew its share of wins.
let state = 1;
function randomBelow(bound) {
  state = (state * 48271) % 0x7fffffff;
  return Math.floor((state / 0x7fffffff) * bound);
}

let wins = 0;
let bytes = 0;
for (let game = 0; game < Number(games); ++game) {
  story.ResetState();
  story.state.storySeed = randomBelow(1e9);
  while (true) {
    while (story.canContinue) bytes += story.Continue().trimEnd().length;
    const choices = story.currentChoices;
    if (choices.length === 0) break;
    for (const choice of choices) bytes += choice.text.length;
    story.ChooseChoiceIndex(randomBelow(choices.length));
  }
  wins += story.variablesState.won;
}
console.log(`${wins} wins, ${bytes} bytes of text`);
