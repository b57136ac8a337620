// Reads a JSON object with a JMESPath "query" and its "data", and prints the result as JSON.

const jmespath = require("./library");

// The library has no class of its own for errors, and lets a TypeError through for some bad queries.
exports.isRejection = (error) => error instanceof Error;

exports.solve = (input) => {
  const { query, data = null } = JSON.parse(input);
  if (typeof query !== "string") {
    throw new TypeError("the query should be a string");
  }
  return `${JSON.stringify(jmespath.search(data, query) ?? null)}\n`;
};
