// Reads a JSON document that may be broken or cut short, and prints it repaired.

const { jsonrepair } = require("./library/lib/cjs/index.js");

const MAX_LENGTH = 500;

exports.isRejection = (error) => error instanceof Error;

exports.solve = (input) => {
  if (input.length > MAX_LENGTH) {
    throw new Error("the input is too long");
  }
  const output = jsonrepair(input);
  if (!output.isWellFormed()) {
    throw new Error("the output has half a surrogate pair");
  }
  return `${output}\n`;
};
