// Reads a CSS colour, and then an operation on each line, such as "lighten 10" or "spin -30".
// Prints the result in hexadecimal, as RGB and as HSL.

const tinycolor = require("./library");

const OPERATION = /^(lighten|darken|brighten|saturate|desaturate|spin) (-?\d{1,4}(?:\.\d+)?)$/;
const MAX_LENGTH = 500;

// The library lets the engine's own error through for a name such as "constructor".
exports.isRejection = (error) => error instanceof Error;

exports.solve = (input) => {
  if (input.length > MAX_LENGTH) {
    throw new Error("the input is too long");
  }
  const [first, ...lines] = input.trim().split("\n");
  const colour = tinycolor(first);
  if (!colour.isValid()) {
    throw new Error("the colour is not known");
  }
  for (const line of lines) {
    const match = OPERATION.exec(line);
    if (match === null) {
      throw new Error("an operation is not known");
    }
    colour[match[1]](Number(match[2]));
  }
  return `${colour.toHexString(true)}\n${colour.toRgbString()}\n${colour.toHslString()}\n`;
};
