// Reads a CSV table with any of the usual delimiters, and with comment lines that start with "#".
// Prints the delimiter, each row as JSON with typed values, and then the table written with commas.

const Papa = require("./library");

const MAX_LENGTH = 4096;

exports.isRejection = (error) => error instanceof Error;

exports.solve = (input) => {
  if (input.length > MAX_LENGTH) {
    throw new Error("the input is too long");
  }
  const options = { comments: "#", dynamicTyping: true, skipEmptyLines: true };
  const { data, errors, meta } = Papa.parse(input, options);
  // A table whose delimiter cannot be guessed is read with commas.
  const fault = errors.find((error) => error.type !== "Delimiter");
  if (fault !== undefined) {
    throw new Error(fault.message);
  }
  const lines = [meta.delimiter, ...data].map((value) => JSON.stringify(value));
  const output = `${lines.join("\n")}\n${Papa.unparse(data, { newline: "\n" })}\n`;
  if (!output.isWellFormed()) {
    throw new Error("the output has half a surrogate pair");
  }
  return output;
};
