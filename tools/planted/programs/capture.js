// Appends each input, as a line of hex, to the file that PLANTED_INPUTS names.

const fs = require("node:fs");

const path = process.env.PLANTED_INPUTS;
const file = path ? fs.openSync(path, "a") : null;

exports.note = (input) => {
  if (file !== null) {
    fs.writeSync(file, `${Buffer.from(input).toString("hex")}\n`);
  }
};
