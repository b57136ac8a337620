// Reads a quantity and a format on each line, such as "2.5 MB | 0.0 ib" or "-4.5k | $0,0.00".
// Prints the quantity as a plain number, and then in that format.

const numeral = require("./library");

const MAX_LENGTH = 500;
const MAX_VALUE = 1e18;

// The library lets the engine's own error through for a format with over 100 decimals.
exports.isRejection = (error) => error instanceof Error;

function formatted(line) {
  const parts = line.split("|").map((part) => part.trim());
  if (parts.length !== 2) {
    throw new Error("a line needs a quantity and a format");
  }
  const quantity = numeral(parts[0]);
  const value = quantity.value();
  if (!Number.isFinite(value) || Math.abs(value) > MAX_VALUE) {
    throw new Error("a quantity is not a number in range");
  }
  return `${value} | ${quantity.format(parts[1])}\n`;
}

exports.solve = (input) => {
  if (input.length > MAX_LENGTH) {
    throw new Error("the input is too long");
  }
  const output = input.trim().split("\n").map(formatted).join("");
  if (!output.isWellFormed()) {
    throw new Error("the output has half a surrogate pair");
  }
  return output;
};
