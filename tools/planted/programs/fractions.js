// Reads a rational number, and then an operation on each line, such as "add 1/3" or "floor".
// Prints the result as a fraction, as a mixed number and as a decimal with its period.

const Fraction = require("./library");

const UNARY = ["abs", "neg", "inverse", "ceil", "floor", "round"];
const BINARY = ["add", "sub", "mul", "div", "mod", "gcd", "lcm"];
const MAX_LENGTH = 1000;
// Below this limit, the product of two terms is exact.
const MAX_TERM = 10_000_000;

// The library throws plain errors, as this file does.
exports.isRejection = (error) => error.constructor === Error;

function bounded(value) {
  if (!(value.n <= MAX_TERM && value.d >= 1 && value.d <= MAX_TERM)) {
    throw new Error("a number is out of range");
  }
  return value;
}

function applied(value, line) {
  const [name, ...words] = line.split(" ");
  if (UNARY.includes(name) && words.length === 0) {
    return value[name]();
  }
  if (BINARY.includes(name)) {
    return value[name](bounded(new Fraction(words.join(" "))));
  }
  throw new Error("an operation is not known");
}

exports.solve = (input) => {
  if (input.length > MAX_LENGTH) {
    throw new Error("the input is too long");
  }
  const [first, ...lines] = input.trim().split("\n");
  let value = bounded(new Fraction(first));
  for (const line of lines) {
    value = bounded(applied(value, line));
  }
  return `${value.toFraction()}\n${value.toFraction(true)}\n${value.toString()}\n`;
};
