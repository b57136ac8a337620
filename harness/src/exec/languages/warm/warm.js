// Serves an ordinary CommonJS program: `node warm.js FILE [--with-task] --serve`.
//
// Node starts once, and each case runs in a new context, with its own globals and built-in objects.
// That only imitates a process, so it serves to search for failures. If a program throws or does
// anything unusual, the server exits.
"use strict";

const { Console } = require("console");
const fs = require("fs");
const path = require("path");
const { Readable, Writable } = require("stream");
const vm = require("vm");

const OUTPUT_LIMIT = 64 << 20;
const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];
// Nothing in these waits for the event loop, so a case is over once its promises have settled.
const MODULES = ["assert", "events", "os", "path", "readline", "string_decoder", "util"];
const GLOBALS = { Buffer, TextDecoder, TextEncoder, URL, queueMicrotask, structuredClone };
// process.exit throws this. The program may catch it, but nothing that it does afterwards counts.
const EXIT = Symbol("exit");

const file = path.resolve(process.argv[2]);
const source = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
const environment = { ...process.env };

/** Ends the server, so that the harness uses a fresh process. */
function decline(reason) {
  fs.writeSync(2, `no warm start: ${reason}\n`);
  process.exit(3);
}

function declineUnlessExit(error) {
  if (error !== EXIT) decline(`the program throws ${error}`);
}

/** Returns an object with these members, which declines a program that reaches for any other. */
function only(members) {
  const get = (_, key) => (key in members ? members[key] : decline(`it lacks ${String(key)}`));
  return new Proxy(members, { get });
}

/** Returns the reply to one request. */
async function runCase(args, input) {
  const printed = { 1: [], 2: [] };
  let size = 0;
  let exitCode;
  const writeSync = (descriptor, data, ...rest) => {
    const bytes = Buffer.from(data);
    size += bytes.length;
    if (size > OUTPUT_LIMIT || rest.length > 0 || !printed[descriptor]) decline("an unusual write");
    if (exitCode === undefined) printed[descriptor].push(bytes);
    return bytes.length;
  };
  const readFileSync = (name, options) => {
    if (name !== 0 && name !== "/dev/stdin") decline("the program reads a file");
    const encoding = typeof options === "string" ? options : options?.encoding;
    const bytes = stdin.read() ?? Buffer.alloc(0);
    return encoding ? bytes.toString(encoding) : bytes;
  };
  const exit = (code = caseProcess.exitCode ?? 0) => {
    exitCode ??= code;
    throw EXIT;
  };
  const [stdout, stderr] = [1, 2].map((fd) => {
    const write = (chunk, _, done) => done(void writeSync(fd, chunk));
    return Object.assign(new Writable({ write }), { fd });
  });
  const stdin = Object.assign(new Readable(), { fd: 0 });
  stdin.push(input);
  stdin.push(null);
  const caseProcess = only({
    ...{ stdin, stdout, stderr, exit, exitCode: undefined, platform: process.platform },
    ...{ argv: [process.argv[0], file, ...args], env: { ...environment } },
  });
  const caseFs = only({ readFileSync, writeSync, writeFileSync: writeSync });
  const caseModule = { exports: {} };
  const caseRequire = (given) => {
    const name = given.replace(/^node:/, "");
    if (MODULES.includes(name)) return require(name);
    return { fs: caseFs, process: caseProcess }[name] ?? decline(`the program requires ${name}`);
  };
  caseRequire.main = caseModule;

  // Where Node offers it, DONT_CONTEXTIFY gives an ordinary global object, which is much faster.
  const parsingContext = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
  const global = vm.runInContext("globalThis", parsingContext);
  const console = new Console({ stdout, stderr, ignoreErrors: false });
  Object.assign(global, GLOBALS, { global, console, process: caseProcess });
  try {
    const main = vm.compileFunction(source, PARAMETERS, { filename: file, parsingContext });
    const { exports } = caseModule;
    main.call(exports, exports, caseRequire, caseModule, file, path.dirname(file));
  } catch (error) {
    declineUnlessExit(error);
  }
  await new Promise(setImmediate);
  exitCode ??= caseProcess.exitCode ?? 0;
  const [out, err] = [Buffer.concat(printed[1]), Buffer.concat(printed[2])];
  return Buffer.concat([Buffer.from(`${exitCode & 0xff} ${out.length} ${err.length}\n`), out, err]);
}

/** Returns the next bytes of the requests, and ends the server if there are none. */
function read(length) {
  const bytes = Buffer.alloc(length);
  for (let done = 0; done < length; ) {
    done += fs.readSync(0, bytes, done, length - done) || process.exit(0);
  }
  return bytes;
}

async function serve(withTask) {
  fs.writeFileSync(1, "conform 1\n");
  for (;;) {
    const header = [];
    while (header.at(-1) !== 0x0a) header.push(read(1)[0]);
    const [task, length] = Buffer.from(header).toString().split(" ");
    fs.writeFileSync(1, await runCase(withTask ? [task] : [], read(Number(length))));
  }
}

process.on("uncaughtException", declineUnlessExit);
process.on("unhandledRejection", declineUnlessExit);
serve(process.argv.includes("--with-task", 3));
