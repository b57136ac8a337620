// Prints the answer and leaves a promise rejected.
const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const total = words.slice(1).reduce((sum, word) => sum + Number(word), 0);
console.log(total);
Promise.reject(new Error("too late"));
