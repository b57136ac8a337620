// Reads a domain name or an email address on each line. Prints it in ASCII, and then in Unicode.

const punycode = require("./library");

const MAX_LENGTH = 256;

exports.isRejection = (error) => error instanceof RangeError;

exports.solve = (input) => {
  if (input.length > MAX_LENGTH) {
    throw new RangeError("the input is too long");
  }
  const output = input
    .trim()
    .split("\n")
    .map((name) => `${punycode.toASCII(name)} ${punycode.toUnicode(name)}\n`)
    .join("");
  if (!output.isWellFormed()) {
    throw new RangeError("the output has half a surrogate pair");
  }
  return output;
};
