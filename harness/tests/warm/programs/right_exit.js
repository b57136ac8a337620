// Exits inside a try block, so its other block does not run.
const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const total = words.slice(1).reduce((sum, word) => sum + Number(word), 0);
try {
  console.log(total);
  process.exit(0);
} finally {
  console.log("finally");
}
