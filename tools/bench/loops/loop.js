// A serve loop written for one task. The adapter's rate is measured against it.

const fs = require("node:fs");

function solve(input) {
  const lines = input.toString("latin1");
  if (/[^a-z\n]/.test(lines)) {
    throw new RangeError("expected only the letters a to z");
  }
  let output = "";
  for (let start = 0, end = 1; start < lines.length; end++) {
    if (lines[start] === "\n" || lines[end] !== lines[start]) {
      output += lines[start] === "\n" ? "\n" : `${end - start}${lines[start]}`;
      start = end;
    }
  }
  return lines === "" || lines.endsWith("\n") ? output : `${output}\n`;
}

function serve() {
  const chunk = Buffer.allocUnsafe(1 << 16);
  let replies = "conform 1\n";
  let data = Buffer.alloc(0);
  for (;;) {
    fs.writeFileSync(1, replies, "latin1");
    replies = "";
    const size = fs.readSync(0, chunk);
    if (size === 0) return;
    data = Buffer.concat([data, chunk.subarray(0, size)]);
    let start = 0;
    for (;;) {
      const body = data.indexOf(0x0a, start) + 1;
      if (body === 0) break;
      const end = body + Number(data.toString("latin1", data.indexOf(0x20, start), body));
      if (end > data.length) break;
      try {
        const output = solve(data.subarray(body, end));
        replies += `0 ${output.length} 0\n${output}`;
      } catch (error) {
        const message = `error: ${error.message}\n`;
        replies += `2 0 ${message.length}\n${message}`;
      }
      start = end;
    }
    data = data.subarray(start);
  }
}

if (process.argv.at(-1) === "--serve") {
  serve();
} else {
  fs.writeFileSync(1, solve(fs.readFileSync(0)));
}
