// Reads all of stdin and prints, as most solutions do.
const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const total = words.slice(1).reduce((sum, word) => sum + Number(word), 0);
console.log(total);
