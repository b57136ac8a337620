// Runs one case of a program for warm.js, in a new context that imitates the parts of Node that
// stdin/stdout programs use. Touching any other part ends the server.
"use strict";

const { EventEmitter } = require("events");
const fs = require("fs");
const path = require("path");
const readline = require("readline");
const util = require("util");
const vm = require("vm");

const OUTPUT_LIMIT = 64 << 20;
// Any pipe holds this much. Beyond it, process.exit can lose output and writeSync can fall short.
const PIPE_SIZE = 16 << 10;
// Node reads a file on stdin in chunks of this size.
const CHUNK_SIZE = 64 << 10;
// A case starts this many calls deep, so that it never has more stack than in a fresh process.
const STACK_MARGIN = 500;
const STDIN_EVENTS = ["data", "end", "error"];

const plainGlobals = new Set(vm.runInNewContext("Object.getOwnPropertyNames(globalThis)"));
const nodeGlobals = Object.getOwnPropertyNames(globalThis).filter(
  (name) => !plainGlobals.has(name),
);
const refusedGlobals = Object.fromEntries(
  nodeGlobals
    .filter((name) => name !== "process" && name !== "global")
    .map((name) => {
      const refuse = () => decline(`the program uses ${name}`);
      return [name, { get: refuse, set: refuse, configurable: true }];
    }),
);
const environment = { ...process.env };

// A decline can itself overflow the stack, and the program may catch that. So it is remembered.
let declined;

/** Ends the server, so that the harness uses fresh processes. */
function decline(reason) {
  declined = reason;
  try {
    fs.writeSync(2, `no warm start: ${reason}\n`);
  } finally {
    process.exit(3);
  }
}

function ensure(condition, what) {
  if (!condition) {
    decline(`the program uses ${what}`);
  }
}

/** Returns an object with these members, which declines a program that reaches for any other. */
function only(name, members, writable = []) {
  const refuse = () => decline(`the program looks into ${name}`);
  return new Proxy(members, {
    get(target, key) {
      return Object.hasOwn(target, key)
        ? target[key]
        : decline(`the program uses ${name}.${String(key)}`);
    },
    set: (target, key, value) =>
      writable.includes(key) ? Reflect.set(target, key, value) : refuse(),
    has: refuse,
    ownKeys: refuse,
    defineProperty: refuse,
    deleteProperty: refuse,
    getOwnPropertyDescriptor: refuse,
    getPrototypeOf: refuse,
  });
}

function isUtf8(encoding) {
  return typeof encoding === "string" && /^utf-?8$/i.test(encoding);
}

function isPrimitive(value) {
  return Object(value) !== value;
}

function callDeep(depth, action) {
  return depth === 0 ? action() : callDeep(depth - 1, action);
}

/** A case's streams and exit code, and the modules through which the program reaches them. */
class Case {
  outputs = { 1: [], 2: [] };
  printed = 0;
  needsRoomInPipe = false;
  exitCode = undefined;
  hasExited = false;
  // This stands for process.stdin. The real readline module can work with it.
  events = Object.assign(new EventEmitter(), {
    resume: () => (this.isFlowing = true),
    pause: () => (this.isFlowing = false),
  });
  isFlowing = undefined;
  encoding = undefined;

  constructor(input) {
    this.input = input;
    this.unread = input;
  }

  write(descriptor, text, ...rest) {
    if (this.hasExited) {
      throw this;
    }
    const isPlain = typeof text === "string" && rest.length === 0;
    ensure(isPlain && (descriptor === 1 || descriptor === 2), "a write that is not plain text");
    const bytes = Buffer.from(text);
    this.outputs[descriptor].push(bytes);
    this.printed += bytes.length;
    ensure(this.printed <= OUTPUT_LIMIT, "too much output");
    return bytes.length;
  }

  /** Returns the rest of stdin, in a buffer that shares its memory with no other. */
  read() {
    const bytes = Buffer.alloc(this.unread.length, this.unread);
    this.unread = Buffer.alloc(0);
    return bytes;
  }

  makeConsole() {
    const printer =
      (descriptor) =>
      (...values) => {
        ensure(values.every(isPrimitive), "console to print an object");
        this.write(descriptor, util.format(...values) + "\n");
      };
    return only("console", {
      log: printer(1),
      info: printer(1),
      error: printer(2),
      warn: printer(2),
    });
  }

  makeFs() {
    const readFileSync = (file, options) => {
      ensure(file === 0 || file === "/dev/stdin", "a file other than stdin");
      const encoding = isPrimitive(options) ? options : options.encoding;
      const isPlain = isPrimitive(options) || Object.keys(options).length === 1;
      ensure(isPlain && (options === undefined || isUtf8(encoding)), "options of readFileSync");
      // Linux opens /dev/stdin again from its start, but macOS shares the position in it.
      const isReopened = file !== 0 && process.platform === "linux";
      const bytes = isReopened ? Buffer.alloc(this.input.length, this.input) : this.read();
      return encoding ? bytes.toString() : bytes;
    };
    const writeSync = (...values) => {
      this.needsRoomInPipe = true;
      return this.write(...values);
    };
    const writeFileSync = (...values) => void writeSync(...values);
    return only("fs", { readFileSync, writeSync, writeFileSync });
  }

  makeStdin() {
    const stdin = only("process.stdin", {
      fd: 0,
      on: (event, listener) => {
        ensure(STDIN_EVENTS.includes(event), "a rare event of stdin");
        this.events.on(event, listener.bind(stdin));
        if (event === "data") {
          this.isFlowing ??= true;
        }
        return stdin;
      },
      resume: () => {
        this.isFlowing = true;
        return stdin;
      },
      setEncoding: (encoding) => {
        ensure(isUtf8(encoding) || encoding === "ascii", "a rare encoding");
        this.encoding = encoding;
        return stdin;
      },
    });
    return stdin;
  }

  makeProcess(argv) {
    const stream = (name, descriptor) => {
      const write = (...values) => {
        this.write(descriptor, ...values);
        return true;
      };
      return only(name, { fd: descriptor, isTTY: undefined, write });
    };
    const members = {
      argv,
      env: { ...environment },
      platform: process.platform,
      exitCode: undefined,
      stdin: this.makeStdin(),
      stdout: stream("process.stdout", 1),
      stderr: stream("process.stderr", 2),
      exit: (...code) => {
        if (!this.hasExited) {
          this.exitCode = code.length > 0 ? code[0] : members.exitCode;
          this.hasExited = this.needsRoomInPipe = true;
        }
        // The program may catch this, but nothing that it does afterwards counts.
        throw this;
      },
    };
    return only("process", members, ["exitCode"]);
  }

  makeReadline({ stdin, stdout }) {
    const createInterface = (first, ...rest) => {
      const options = first === stdin ? { input: first, output: rest.shift() } : first;
      const { input, output, terminal, crlfDelay, ...others } = options;
      const isPlain = !terminal && rest.length === 0 && Object.keys(others).length === 0;
      ensure(isPlain && input === stdin && (!output || output === stdout), "options of readline");
      return readline.createInterface({ input: this.events, output, terminal: false, crlfDelay });
    };
    return only("readline", { createInterface });
  }

  /** Does what the event loop would do once the program's top level has run. */
  deliverInput() {
    if (!this.isFlowing || this.hasExited) {
      return;
    }
    ensure(this.unread.length <= CHUNK_SIZE, "stdin as a stream of several chunks");
    const bytes = this.read();
    if (bytes.length > 0) {
      ensure(!this.encoding || bytes.at(-1) < 0x80, "input that may end inside a character");
      this.events.emit("data", this.encoding ? bytes.toString(this.encoding) : bytes);
    }
    if (this.events.listenerCount("end") > 0 && !this.hasExited) {
      ensure(this.isFlowing, "the end of a paused stdin");
      this.events.emit("end");
    }
  }
}

/** Returns the exit code, stdout and stderr of one run of the compiled program. */
function runCase(script, file, argv, input) {
  const run = new Case(input);
  const caseProcess = run.makeProcess(argv);
  const modules = {
    fs: run.makeFs(),
    readline: run.makeReadline(caseProcess),
    process: caseProcess,
  };
  const caseModule = only("module", { exports: {} }, ["exports"]);
  const load = (name) => {
    const plainName = String(name).replace(/^node:/, "");
    ensure(Object.hasOwn(modules, plainName), `the module ${plainName}`);
    return modules[plainName];
  };
  const caseRequire = only("require", Object.assign(load, { main: caseModule }));
  // Where Node offers it, DONT_CONTEXTIFY gives an ordinary global object, which is much faster.
  const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
  const global = vm.runInContext("globalThis", context);
  Object.defineProperties(global, refusedGlobals);
  Object.assign(global, { global, process: caseProcess, console: run.makeConsole() });
  const main = script.runInContext(context);
  try {
    callDeep(STACK_MARGIN, () => {
      const { exports } = caseModule;
      main.call(exports, exports, caseRequire, caseModule, file, path.dirname(file));
      run.deliverInput();
    });
  } catch {
    if (!run.hasExited) {
      decline("the program throws, and only Node can word its report");
    }
  }
  if (declined) {
    decline(declined);
  }
  const code = (run.hasExited ? run.exitCode : caseProcess.exitCode) ?? 0;
  ensure(Number.isInteger(code) && code >= 0 && code < 256, "a rare exit code");
  ensure(!run.needsRoomInPipe || run.printed < PIPE_SIZE, "more output than a pipe may hold");
  return { code, stdout: Buffer.concat(run.outputs[1]), stderr: Buffer.concat(run.outputs[2]) };
}

module.exports = { decline, runCase };
