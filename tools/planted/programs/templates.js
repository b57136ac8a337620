// Reads a JSON object with a Mustache "template" and its "data", and prints the rendered text.

const Mustache = require("./library");

const MAX_LENGTH = 2000;
const MAX_BLOCKS = 500;
const MAX_OUTPUT = 20_000;
// Through these names, a template could change a prototype that later inputs share.
const RESERVED = /constructor|__proto__/;

// Nested sections multiply the work. A writer also caches templates, so each input gets a new one.
class BoundedWriter extends Mustache.Writer {
  blocks = 0;

  renderTokens(...parameters) {
    if (++this.blocks > MAX_BLOCKS) {
      throw new Error("the sections repeat too often");
    }
    const output = super.renderTokens(...parameters);
    if (output.length > MAX_OUTPUT) {
      throw new Error("the output is too long");
    }
    return output;
  }
}

// The library throws plain errors, and lets the engine's own through for data that it cannot use.
exports.isRejection = (error) => error instanceof Error;

exports.solve = (input) => {
  if (input.length > MAX_LENGTH) {
    throw new Error("the input is too long");
  }
  const { template, data = {} } = JSON.parse(input);
  if (typeof template !== "string" || RESERVED.test(template)) {
    throw new Error("the template should be a string without reserved names");
  }
  const output = new BoundedWriter().render(template, data);
  if (!output.isWellFormed()) {
    throw new Error("the output has half a surrogate pair");
  }
  return `${output}\n`;
};
