// Reads a JSON5 value, and writes it again without spaces or comments.

const JSON5 = require("./library");

const MAX_LENGTH = 2000;

// The library warns of each line separator in a string, which is no part of the answer.
console.warn = () => {};

exports.isRejection = (error) => error instanceof SyntaxError;

exports.solve = (input) => {
  if (input.length > MAX_LENGTH) {
    throw new SyntaxError("the input is too long");
  }
  const output = `${JSON5.stringify(JSON5.parse(input))}\n`;
  if (!output.isWellFormed()) {
    throw new SyntaxError("the value holds half a surrogate pair");
  }
  return output;
};
