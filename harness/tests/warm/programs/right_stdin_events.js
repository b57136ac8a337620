// Reads stdin as a stream.
let text = "";
process.stdin.setEncoding("utf8");
process.stdin.on("data", (chunk) => (text += chunk));
process.stdin.on("end", () => {
  const numbers = text.trim().split(/\s+/).slice(1).map(BigInt);
  process.stdout.write(`${numbers.reduce((sum, number) => sum + number, 0n)}\n`);
});
