// Reads a JSON object with a MongoDB "query" and a list of "docs", and prints those that match.

const sift = require("./library");

const MAX_LENGTH = 1000;
// Each level of a query can walk through every level of a document.
const MAX_DEPTH = 8;
// $where runs code, and $regex can backtrack for a long time.
const LEFT_OUT = ["$where", "$regex", "$options"];

const operations = Object.fromEntries(
  Object.entries(sift).filter(([name]) => /^\$[a-z]/.test(name) && !LEFT_OUT.includes(name)),
);

// The library lets a TypeError through for an operand of the wrong type.
exports.isRejection = (error) => error instanceof Error;

function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function depth(value) {
  const nests = typeof value === "object" && value !== null;
  return nests ? 1 + Math.max(0, ...Object.values(value).map(depth)) : 0;
}

exports.solve = (input) => {
  if (input.length > MAX_LENGTH) {
    throw new Error("the input is too long");
  }
  const { query, docs } = JSON.parse(input);
  if (!isObject(query) || !Array.isArray(docs) || !docs.every(isObject)) {
    throw new Error("expected a query and a list of documents");
  }
  if (depth(query) > MAX_DEPTH || depth(docs) > MAX_DEPTH) {
    throw new Error("the input is nested too deeply");
  }
  const matches = sift.createQueryTester(query, { operations });
  // JSON.stringify escapes half a surrogate pair.
  return `${JSON.stringify(docs.filter((doc) => matches(doc)))}\n`;
};
