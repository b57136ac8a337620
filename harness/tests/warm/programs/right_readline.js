// Reads with readline, and closes it after the second line.
const lines = [];
const reader = require("readline").createInterface({
  input: process.stdin,
  output: process.stdout,
});
reader.on("line", (line) => {
  if (lines.push(line) === 2) {
    reader.close();
  }
});
reader.on("close", () => {
  console.log(lines[1].split(" ").reduce((sum, word) => sum + Number(word), 0));
});
