const conform = require("conform");

/**
 * Returns the output for one input, or throws a conform.Rejection to reject it. It may be async.
 *
 * Call conform.text(input) to read the input as UTF-8. A string that you return is written as
 * UTF-8. One process may answer many inputs, so keep no state between calls.
 *
 * This example run-length encodes each line, whatever the task.
 *
 * @param {string} _task
 * @param {Buffer} input
 * @returns {string | Uint8Array | Promise<string | Uint8Array>}
 */
function solve(_task, input) {
  const lines = input.toString("latin1");
  if (/[^a-z\n]/.test(lines)) {
    throw new conform.Rejection("expected only the letters a to z");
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

module.exports = { solve };
