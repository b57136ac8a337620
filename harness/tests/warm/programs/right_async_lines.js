// Awaits each line, and exits from inside the loop.
async function main() {
  let count = 0;
  for await (const line of require("readline").createInterface({ input: process.stdin })) {
    if (++count === 2) {
      console.log(line.split(" ").reduce((sum, word) => sum + Number(word), 0));
      process.exit();
    }
  }
}
main();
