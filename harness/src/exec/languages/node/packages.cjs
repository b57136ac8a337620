// Lets a program load the packages in the node_modules beside this file, as if they lay beside it.
"use strict";

const fs = require("fs");
const Module = require("module");
const { pathToFileURL } = require("url");
const { isMainThread } = require("worker_threads");

/** An installed package finds its own dependencies, which may be other versions. */
function isRedirected(name, importer) {
  return !/^[./#]|:/.test(name) && !importer?.includes("/node_modules/");
}

const resolveFilename = Module._resolveFilename;
Module._resolveFilename = function (name, parent, ...rest) {
  if (isRedirected(name, parent?.filename)) {
    try {
      return resolveFilename.call(this, name, module, ...rest);
    } catch {
      // It may still be found in the usual places.
    }
  }
  return resolveFilename.call(this, name, parent, ...rest);
};

const hooks = `
  ${isRedirected}
  export async function resolve(name, context, next) {
    const { parentURL } = context;
    const from = (parentURL) => next(name, { ...context, parentURL });
    if (!isRedirected(name, parentURL)) return from(parentURL);
    return from(${JSON.stringify(pathToFileURL(__filename))}).catch(() => from(parentURL));
  }`;

/** conform's own scripts come before the program on the command line. A thread may name none. */
function mayUseEsModules() {
  const program = process.argv.slice(1).find((word) => !word.includes("/.conform/support/"));
  const signs = /(^|[;}/])\s*(import|export)\b|\bimport\s*\(|\.mjs\b/m;
  return !program || !fs.existsSync(program) || signs.test(fs.readFileSync(program, "utf8"));
}

// The hooks for ES modules run on a thread that is slow to start, so plain CommonJS goes without.
exports.mayUseEsModules = mayUseEsModules();
if (isMainThread && exports.mayUseEsModules) {
  Module.register(`data:text/javascript,${encodeURIComponent(hooks)}`);
}
