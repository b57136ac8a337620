// Reads a JSON object with a "doc" and a JSON Patch in "patch", and prints the patched document.

const jsonPatch = require("./library");

const MAX_LENGTH = 1000;
// Each copy can double the document.
const MAX_OPERATIONS = 8;
const OPERATIONS = ["add", "remove", "replace", "move", "copy", "test"];
const BUILT_INS = [Array.prototype, String.prototype, Number.prototype];

// The library lets a TypeError through for some paths that lead nowhere.
exports.isRejection = (error) => error instanceof Error;

// The library follows inherited properties, so a patch could change what later inputs see.
function namesBuiltIn(pointer) {
  const keys = typeof pointer === "string" ? pointer.split("/") : [];
  return keys.some((key) => BUILT_INS.some((prototype) => key in prototype));
}

exports.solve = (input) => {
  if (input.length > MAX_LENGTH) {
    throw new Error("the input is too long");
  }
  const { doc, patch } = JSON.parse(input);
  if (doc === undefined || !Array.isArray(patch) || patch.length > MAX_OPERATIONS) {
    throw new Error("expected a document and a short list of operations");
  }
  for (const { op, path, from } of patch) {
    if (!OPERATIONS.includes(op)) {
      throw new Error("an operation is unknown");
    }
    if (namesBuiltIn(path) || namesBuiltIn(from)) {
      throw new Error("a pointer names a built-in property");
    }
  }
  // JSON.stringify escapes half a surrogate pair.
  return `${JSON.stringify(jsonPatch.applyPatch(doc, patch, true).newDocument ?? null)}\n`;
};
