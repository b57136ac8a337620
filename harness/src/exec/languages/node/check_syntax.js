// Checks the syntax of a file: `node check_syntax.js FILE`.
//
// `node --check` passes a .js file as soon as it sees that the file is an ES module. So a file that
// passes, and yet is no CommonJS, is checked again as a module.
"use strict";

const { spawnSync } = require("child_process");
const fs = require("fs");
const vm = require("vm");

const file = process.argv[2];
const source = fs.readFileSync(file, "utf8").replace(/^#!/, "//");

function check(args, input) {
  const { status, stderr } = spawnSync(process.execPath, ["--check", ...args], { input });
  if (status !== 0) {
    fs.writeFileSync(2, String(stderr).split("[stdin]").join(file));
    process.exit(1);
  }
}

check([file]);
try {
  vm.compileFunction(source, ["exports", "require", "module", "__filename", "__dirname"]);
} catch {
  check(["--input-type=module"], source);
}
