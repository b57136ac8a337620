// Waits for the end of a stream that nothing reads.
const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const total = words.slice(1).reduce((sum, word) => sum + Number(word), 0);
process.stdin.on("end", () => console.log(total));
