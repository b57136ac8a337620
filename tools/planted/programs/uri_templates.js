// Reads a URI template of RFC 6570 on the first line, and then its variables as a JSON object.
// Prints the expanded URI.

const templates = require("./library");

const MAX_LENGTH = 500;

// JSON.parse throws a SyntaxError. The library throws a URIError for half a surrogate pair, and a
// TypeError for a nested object with a member named toString.
exports.isRejection = (error) => error instanceof Error;

exports.solve = (input) => {
  if (input.length > MAX_LENGTH) {
    throw new Error("the input is too long");
  }
  const [template, ...rest] = input.split("\n");
  const variables = JSON.parse(rest.join("\n"));
  if (variables === null || typeof variables !== "object" || Array.isArray(variables)) {
    throw new Error("the variables are not an object");
  }
  // With a prototype, a name such as "constructor" would count as defined.
  const output = templates.parse(template).expand(Object.setPrototypeOf(variables, null));
  if (!output.isWellFormed()) {
    throw new Error("the output has half a surrogate pair");
  }
  return `${output}\n`;
};
