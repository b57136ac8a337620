// Reads a JSON object with a JsonLogic "rule" and its "data", and prints the rule's value as JSON.

const jsonLogic = require("./library");

// It would write to the worker's stdout.
jsonLogic.rm_operation("log");

// The library lets a TypeError through for operands of the wrong kind.
exports.isRejection = (error) =>
  error instanceof SyntaxError ||
  error instanceof TypeError ||
  error.message.startsWith("Unrecognized operation");

exports.solve = (input) => {
  const { rule, data } = JSON.parse(input);
  return `${JSON.stringify(jsonLogic.apply(rule, data) ?? null)}\n`;
};
