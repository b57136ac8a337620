// Prints the answer and sets an exit code.
const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const total = words.slice(1).reduce((sum, word) => sum + Number(word), 0);
console.log(total);
process.exitCode = 1;
