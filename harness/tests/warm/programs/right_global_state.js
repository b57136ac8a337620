// Adds to state in a global and in a built-in prototype.
const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const total = words.slice(1).reduce((sum, word) => sum + Number(word), 0);
globalThis.seen = (globalThis.seen ?? 0) + total;
Array.prototype.runs = ([].runs ?? 0) + 1;
console.log(seen * [].runs);
