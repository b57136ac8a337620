// Serves an ordinary CommonJS program: `node warm.js FILE [--with-task] --serve`.
//
// Node starts once, and each case runs in a new context, which has its own globals and built-in
// objects. This file speaks the protocol, and warm_case.js imitates a small part of Node. Whenever
// a case might end otherwise than in a fresh process, the server exits without replying.
"use strict";

const fs = require("fs");
const path = require("path");
const vm = require("vm");
const { decline, runCase } = require("./warm_case.js");

// The harness looks at memory only now and then, and could miss a short burst. So a case that
// raises the server's peak by this much is left to a fresh process, whose peak is known exactly.
const MEMORY_LIMIT_KIB = 64 << 10;
// A case is run to its end in one go, so nothing in it may wait for the event loop.
const DECLINED_WORDS =
  /\b(async|fromAsync|Promise|Atomics|WebAssembly|WeakRef|FinalizationRegistry|import\s*\()/;
const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];

/** Tells whether Node would load the file as an ES module, in which there is no `require`. */
function isModule(file) {
  if (!file.endsWith(".js")) {
    return !file.endsWith(".cjs");
  }
  for (let folder = path.dirname(file); ; folder = path.dirname(folder)) {
    const manifest = path.join(folder, "package.json");
    if (fs.existsSync(manifest)) {
      return JSON.parse(fs.readFileSync(manifest, "utf8")).type === "module";
    }
    if (folder === path.dirname(folder)) {
      return false;
    }
  }
}

/** Returns a script whose value is the program, as a function of PARAMETERS. */
function compile(file) {
  const source = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
  if (isModule(file) || DECLINED_WORDS.test(source)) {
    decline("the program is an ES module, or may be asynchronous");
  }
  if (process.env.FORCE_COLOR !== undefined || process.env.NODE_OPTIONS) {
    decline("the environment changes how Node behaves");
  }
  // This refuses a stray closing brace, which the wrapper below could hide.
  vm.compileFunction(source, PARAMETERS);
  return new vm.Script(`(function (${PARAMETERS}) {${source}\n})`, { filename: file });
}

/** Yields the task and the input of each request. */
function* requests() {
  const chunk = Buffer.alloc(1 << 16);
  let pending = Buffer.alloc(0);
  for (;;) {
    const headerEnd = pending.indexOf("\n");
    if (headerEnd >= 0) {
      const [task, length] = pending.toString("utf8", 0, headerEnd).split(" ");
      const end = headerEnd + 1 + Number(length);
      if (end <= pending.length) {
        yield [task, pending.subarray(headerEnd + 1, end)];
        pending = pending.subarray(end);
        continue;
      }
    }
    const count = fs.readSync(0, chunk);
    if (count === 0) {
      return;
    }
    pending = Buffer.concat([pending, chunk.subarray(0, count)]);
  }
}

function serve(given, withTask) {
  const file = fs.realpathSync(given);
  const script = compile(file);
  fs.writeFileSync(1, "conform 1\n");
  for (const [task, input] of requests()) {
    const argv = [process.argv[0], path.resolve(given), ...(withTask ? [task] : [])];
    const peak = process.resourceUsage().maxRSS;
    const { code, stdout, stderr } = runCase(script, file, argv, input);
    if (process.resourceUsage().maxRSS - peak > MEMORY_LIMIT_KIB) {
      decline("the program needs much memory");
    }
    const header = Buffer.from(`${code} ${stdout.length} ${stderr.length}\n`);
    fs.writeFileSync(1, Buffer.concat([header, stdout, stderr]));
  }
}

try {
  serve(process.argv[2], process.argv.includes("--with-task", 3));
} catch (error) {
  decline(String(error));
}
