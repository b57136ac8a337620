// Loaded before a program, this writes the lines that it runs as LCOV. The counts are those of
// NODE_V8_COVERAGE, which the inspector can also give for one input at a time.

const fs = require("node:fs");
const { Session } = require("node:inspector");
const path = require("node:path");
const { fileURLToPath } = require("node:url");

const lcov = process.env.CONFORM_LCOV;
const wantsUnreached = process.env.CONFORM_LCOV_UNREACHED === "true";
const session = new Session();
const scripts = new Map();

/** A script's file, and the offset at which the code of each of its lines starts. */
function describe(url) {
  const file = url.startsWith("file:") ? fileURLToPath(url) : url;
  if (!path.isAbsolute(file) || file === __filename || !fs.existsSync(file)) return null;
  const starts = [];
  let offset = 0;
  for (const line of fs.readFileSync(file, "utf8").split("\n")) {
    starts.push(offset + /^[\s}]*(else\s+)?/.exec(line)[0].length);
    offset += line.length + 1;
  }
  return { file, starts };
}

/** The index of the first of the sorted offsets that is at least `wanted`. */
function firstFrom(offsets, wanted) {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (offsets[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}

function record({ url, functions }) {
  if (!scripts.has(url)) scripts.set(url, describe(url));
  if (!scripts.get(url)) return "";
  const { file, starts } = scripts.get(url);
  const counts = new Float64Array(starts.length);
  // A range comes after the ranges that hold it, so the innermost count is written last.
  for (const { startOffset, endOffset, count } of functions.flatMap((one) => one.ranges)) {
    counts.fill(count, firstFrom(starts, startOffset), firstFrom(starts, endOffset));
  }
  let rows = "";
  counts.forEach((count, index) => {
    if (count > 0 || wantsUnreached) rows += `DA:${index + 1},${count}\n`;
  });
  return `SF:${file}\n${rows}end_of_record\n`;
}

function writePart() {
  session.post("Profiler.takePreciseCoverage", (_error, { result }) => {
    fs.appendFileSync(lcov, `TN:\n${result.map(record).join("")}`);
  });
}

/** Writes a part whenever the program has read something and finds that a cut is due. */
function answerCuts(pipe) {
  const cut = fs.openSync(pipe, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  const { readSync } = fs;
  const isDue = () => {
    try {
      return readSync(cut, Buffer.alloc(1)) > 0;
    } catch {
      return false;
    }
  };
  fs.readSync = (...all) => {
    const count = readSync(...all);
    if (isDue()) writePart();
    return count;
  };
}

// The program's own children and worker threads load this too, and find the variable gone.
if (lcov) {
  delete process.env.CONFORM_LCOV;
  session.connect();
  session.post("Profiler.enable");
  session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  process.on("exit", writePart);
  const pipe = path.join(path.dirname(lcov), "cut");
  if (fs.existsSync(pipe)) answerCuts(pipe);
}
