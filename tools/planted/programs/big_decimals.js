// Reads an operation on decimal numbers on each line, such as "1.5 * 2e3", and prints its result.
// A rounding, such as "2.675 fixed 2 half-even", takes a count of digits and may name a mode.

const Big = require("./library");

const MAX_LENGTH = 300;
const MAX_LINES = 8;
const MAX_NUMBER_LENGTH = 30;
const MAX_EXPONENT = 40;
const MAX_DIGITS = 40;
const MAX_POWER = 9;

// The library's square root is left out, since its loop has no bound.
const OPERATIONS = new Map([
  ["+", "plus"],
  ["-", "minus"],
  ["*", "times"],
  ["/", "div"],
  ["%", "mod"],
  ["cmp", "cmp"],
]);
const ROUNDINGS = new Map([
  ["round", "round"],
  ["fixed", "toFixed"],
  ["precision", "toPrecision"],
  ["exponential", "toExponential"],
]);
// In the order of the library's numbers for them.
const MODES = ["down", "half-up", "half-even", "up"];

// The library and this file both reject with a plain Error.
exports.isRejection = (error) => error.constructor === Error;

function decimal(word) {
  const number = new Big(word);
  if (word.length > MAX_NUMBER_LENGTH || Math.abs(number.e) > MAX_EXPONENT) {
    throw new Error("a number is out of range");
  }
  return number;
}

function count(word, least, most) {
  const number = Number(word);
  if (!/^-?\d+$/.test(word) || number < least || number > most) {
    throw new Error(`a count is not from ${least} to ${most}`);
  }
  return number;
}

function result(line) {
  const words = line.trim().split(/\s+/);
  const [left, name, right, mode = "half-up"] = words;
  if (words.length === 3 && OPERATIONS.has(name)) {
    return decimal(left)[OPERATIONS.get(name)](decimal(right));
  }
  if (words.length === 3 && name === "^") {
    return decimal(left).pow(count(right, 0, MAX_POWER));
  }
  if (words.length <= 4 && ROUNDINGS.has(name) && MODES.includes(mode)) {
    const digits = count(right, -MAX_DIGITS, MAX_DIGITS);
    return decimal(left)[ROUNDINGS.get(name)](digits, MODES.indexOf(mode));
  }
  throw new Error("a line is not an operation");
}

exports.solve = (input) => {
  const lines = input.trim().split("\n");
  if (input.length > MAX_LENGTH || lines.length > MAX_LINES) {
    throw new Error("the input is too long");
  }
  return lines.map((line) => `${result(line)}\n`).join("");
};
