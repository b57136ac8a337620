// The library packageurl-js.
const { Rejection, text } = require("conform");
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

module.exports = { solve };
