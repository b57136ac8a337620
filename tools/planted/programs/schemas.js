// Reads a JSON object with a JSON "schema" (draft 4) and its "data", and prints each violation.

const tv4 = require("./library");

// The library does not check a schema, and lets the engine's own errors through for a bad one.
exports.isRejection = (error) => error instanceof Error;

exports.solve = (input) => {
  const { schema, data = null } = JSON.parse(input);
  if (typeof schema !== "object" || schema === null || Array.isArray(schema)) {
    throw new TypeError("the schema should be an object");
  }
  const { errors } = tv4.validateMultiple(data, schema);
  const report = errors.map((error) => `#${error.dataPath}: ${error.message}\n`).join("");
  // A message may quote half a surrogate pair.
  return report.toWellFormed() || "valid\n";
};
