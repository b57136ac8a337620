// Overflows the stack.
const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const total = words.slice(1).reduce((sum, word) => sum + Number(word), 0);
const descend = (depth) => (depth === 0 ? total : descend(depth - 1));
console.log(descend(1e8));
