// This is packageurl-js, behind the conform adapter.

divertPrints();

const { PackageURL } = require("packageurl-js");
// The package's index does not export the class of its errors.
const { PurlError } = require("packageurl-js/src/error");

function solve(task, input) {
  let purl;
  try {
    purl = PackageURL.fromString(text(input));
  } catch (error) {
    throw error instanceof PurlError ? new Rejection(error.message) : error;
  }
  if (task === "parse") return `${JSON.stringify(parts(purl))}\n`;
  if (task === "canonical") return `${JSON.stringify(purl.toString())}\n`;
  throw new Error(`unknown task: ${task}`);
}

function parts(purl) {
  return {
    type: purl.type || null,
    namespace: purl.namespace || null,
    name: purl.name || null,
    version: purl.version || null,
    qualifiers: Object.keys(purl.qualifiers ?? {}).length > 0 ? purl.qualifiers : null,
    subpath: purl.subpath || null,
  };
}

// ---- The conform adapter starts here. Nothing below this line needs editing. ----
//
// It calls solve once, or for each request under --serve. Anything thrown but a Rejection is a
// crash, a stack overflow too: exit code 1, with the trace. What is printed through console or
// process.stdout goes to stderr. Node cannot divert descriptor 1 itself, so native code and child
// processes must not write to it. From Node 20.16 on, this file may also be an ES module.

/** Rejects the input: exit code 2, with "error: MESSAGE" on stderr. */
class Rejection extends Error {}

const nodeFs = process.getBuiltinModule?.("node:fs") ?? require("node:fs");
const strictUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Decodes the input, and rejects it if it is not UTF-8. A byte order mark is kept. */
function text(input) {
  try {
    return strictUtf8.decode(input);
  } catch {
    throw new Rejection("the input is not UTF-8");
  }
}

function divertPrints() {
  Object.defineProperty(process, "stdout", { configurable: true, get: () => process.stderr });
}

/** Calls readSync or writeSync, and waits for a non-blocking descriptor that is not ready. */
function transfer(call, descriptor, buffer) {
  for (;;) {
    try {
      return call(descriptor, buffer);
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Returns a descriptor for the real stdin, and leaves an empty one for solve and its children. */
function takeStdin() {
  let reopened;
  try {
    reopened = nodeFs.openSync("/dev/stdin", "r");
  } catch {
    return 0;
  }
  // A file is opened on the lowest free descriptor, which is then 0.
  nodeFs.closeSync(0);
  nodeFs.openSync("/dev/null", "r");
  return reopened;
}

/** Yields the bytes of a descriptor as they arrive. */
function* chunksOf(descriptor) {
  const buffer = Buffer.allocUnsafe(1 << 16);
  for (;;) {
    const count = transfer(nodeFs.readSync, descriptor, buffer);
    if (count === 0) return;
    yield Buffer.from(buffer.subarray(0, count));
  }
}

function writeStdout(bytes) {
  for (let done = 0; done < bytes.length; ) {
    done += transfer(nodeFs.writeSync, 1, bytes.subarray(done));
  }
}

/** Resolves once the message, and all that was printed before it, has been written. */
function writeStderr(message) {
  return new Promise((resolve) => process.stderr.write(message, resolve));
}

function success(output) {
  // Half a surrogate pair would silently be written as U+FFFD.
  if (typeof output === "string" ? !output.isWellFormed() : !(output instanceof Uint8Array)) {
    throw new TypeError("solve must return bytes or a well-formed string");
  }
  return { code: 0, stdout: output, stderr: "" };
}

async function failure(error) {
  if (error instanceof Rejection) {
    return { code: 2, stdout: "", stderr: `error: ${error.message}\n` };
  }
  const { inspect } = await import("node:util");
  return { code: 1, stdout: "", stderr: `Uncaught ${inspect(error)}\n` };
}

/** Returns the exit code, stdout and stderr for one input, or a promise of them. */
function answer(task, input) {
  try {
    const output = solve(task, input);
    return output instanceof Promise ? output.then(success).catch(failure) : success(output);
  } catch (error) {
    return failure(error);
  }
}

/** Answers the whole requests in data. Returns the rest, and how many bytes it is known to lack. */
async function answerRequests(data) {
  // Searching a string is quicker than searching a Buffer, and in Latin-1 the offsets are the same.
  const view = data.toString("latin1");
  let taskInView;
  let task;
  const replies = [];
  let pendingText = "";
  let flushed = Date.now();
  const flush = () => {
    writeStdout(Buffer.concat([...replies.splice(0), Buffer.from(pendingText)]));
    pendingText = "";
    flushed = Date.now();
  };
  let start = 0;
  let missing = 0;
  while (start < data.length) {
    const body = view.indexOf("\n", start) + 1;
    if (body === 0) break;
    const space = view.lastIndexOf(" ", body - 1);
    const end = body + Number(view.slice(space + 1, body - 1));
    if (space < start || !(end >= body)) throw new Error("a request is malformed");
    missing = end - data.length;
    if (missing > 0) break;
    if (view.slice(start, space) !== taskInView) {
      taskInView = view.slice(start, space);
      task = data.toString("utf8", start, space);
    }
    start = end;

    const result = answer(task, data.subarray(body, end));
    const { code, stdout, stderr } = result instanceof Promise ? await result : result;
    pendingText += `${code} ${Buffer.byteLength(stdout)} ${Buffer.byteLength(stderr)}\n`;
    if (typeof stdout === "string") {
      pendingText += stdout + stderr;
    } else {
      // The bytes are copied, since solve may use its buffer again.
      replies.push(Buffer.from(pendingText), Buffer.from(stdout));
      pendingText = "";
    }
    // Slow cases must not hold back the replies before them.
    if (Date.now() - flushed > 50) flush();
  }
  flush();
  return { rest: data.subarray(start), missing };
}

async function serve() {
  writeStdout(Buffer.from("conform 1\n"));
  let chunks = [];
  let missing = 0;
  for (const chunk of chunksOf(takeStdin())) {
    chunks.push(chunk);
    missing -= chunk.length;
    // A large request comes in many chunks, which are joined only once.
    if (missing > 0) continue;
    const unanswered = await answerRequests(Buffer.concat(chunks));
    chunks = [unanswered.rest];
    missing = unanswered.missing;
    if (process.stderr.writableLength > 0) await writeStderr("");
  }
  if (chunks[0]?.length > 0) throw new Error("the input ended inside a request");
  return 0;
}

async function answerStdin(task) {
  const { code, stdout, stderr } = await answer(task, Buffer.concat([...chunksOf(0)]));
  writeStdout(Buffer.from(stdout));
  await writeStderr(stderr);
  return code;
}

async function main(task = "") {
  divertPrints();
  // If a promise from solve never settles, Node ends early, and that must not look like success.
  process.exitCode = 1;
  const code = await (task === "--serve" ? serve() : answerStdin(task));
  // This ends the process even if solve left a timer or a socket open.
  process.exit(code);
}

main(process.argv.slice(2).at(-1));
