// Starts the adapter on a file that exports `solve`: `node solve.js FILE [TASK]`.
//
// With `--check` for the task, it only loads the file.
"use strict";

const { resolve } = require("path");
const { pathToFileURL } = require("url");
const adapter = require("conform");

const [file, ...rest] = process.argv.slice(2);
const task = rest.at(-1);

if (task === "--check") require("./check_syntax.js");
const { mayUseEsModules } = require("./packages.cjs");

// A file that exits while it loads, or never finishes loading, must not look like a success.
let isLoaded = false;
process.on("exit", () => {
  if (isLoaded) return;
  console.error(`${file} did not finish loading`);
  process.exitCode = 1;
});

function start(port) {
  isLoaded = true;
  const solve = port.solve ?? port.default?.solve ?? port.default ?? port;
  if (typeof solve !== "function") {
    console.error(`${file} exports no function \`solve(task, input)\``);
    console.error("Write `export function solve`, or `module.exports = { solve }`.");
    process.exit(1);
  }
  if (task === "--check") process.exit(0);
  adapter.start(solve, task);
}

if (mayUseEsModules) import(pathToFileURL(file)).then(start);
else start(require(resolve(file)));
