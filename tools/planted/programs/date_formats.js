// Reads a date, its format and another format on each line, such as "3/9/21 | M/D/YY | MMMM Do".
// Prints the date in ISO 8601, and then in the other format.

// The library works in local time.
process.env.TZ = "UTC";

const fecha = require("./library");

const MAX_LENGTH = 500;
// The library matches a date with a regular expression that backtracks.
const MAX_DATE_LENGTH = 40;

// The library lets a TypeError through for a format with quotes.
exports.isRejection = (error) => error instanceof Error;

function converted(line) {
  const parts = line.split("|").map((part) => part.trim());
  if (parts.length !== 3 || parts[0].length > MAX_DATE_LENGTH) {
    throw new Error("a line needs a short date and two formats");
  }
  const [text, from, to] = parts;
  // The library would take the year from the clock. Brackets hold literal text.
  if (!from.replace(/\[.*?\]/gs, " ").includes("YY")) {
    throw new Error("a date's format has no year");
  }
  const date = fecha.parse(text, from);
  if (date === null) {
    throw new Error("a date does not fit its format");
  }
  return `${date.toISOString()} | ${fecha.format(date, to)}\n`;
}

exports.solve = (input) => {
  if (input.length > MAX_LENGTH) {
    throw new Error("the input is too long");
  }
  const output = input.trim().split("\n").map(converted).join("");
  if (!output.isWellFormed()) {
    throw new Error("the output has half a surrogate pair");
  }
  return output;
};
