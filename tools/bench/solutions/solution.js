const fs = require("node:fs");

const [n, ...a] = fs.readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const lead = [...a];
for (let i = n - 2; i >= 0; i--) {
  for (let j = i + 1; j < n; j++) {
    lead[j] = Math.max(a[i] - lead[j], a[j] - lead[j - 1]);
  }
}
console.log(String(lead[n - 1]));
