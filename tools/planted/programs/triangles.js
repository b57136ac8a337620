// Reads the corners of a polygon, as two integers on each line, and cuts it into triangles.
// Prints the indices of each triangle's corners, and then the share of the area that is off.

const earcut = require("./library");

const MAX_LENGTH = 600;
const MAX_CORNERS = 40;
// With four digits, the library's products are exact.
const CORNER = /^(-?\d{1,4}) +(-?\d{1,4})$/;

class InputError extends Error {}

exports.isRejection = (error) => error instanceof InputError;

function corner(line) {
  const match = CORNER.exec(line.trim());
  if (match === null) {
    throw new InputError("a corner needs two integers of up to four digits");
  }
  return [Number(match[1]), Number(match[2])];
}

exports.solve = (input) => {
  if (input.length > MAX_LENGTH) {
    throw new InputError("the input is too long");
  }
  const corners = input.trim().split("\n").map(corner);
  if (corners.length < 3 || corners.length > MAX_CORNERS) {
    throw new InputError(`expected 3 to ${MAX_CORNERS} corners`);
  }
  const coordinates = corners.flat();
  const indices = earcut(coordinates);
  const lines = [];
  for (let at = 0; at < indices.length; at += 3) {
    lines.push(indices.slice(at, at + 3).join(" "));
  }
  lines.push(`deviation ${earcut.deviation(coordinates, null, 2, indices).toFixed(4)}`);
  return `${lines.join("\n")}\n`;
};
