// Reads an INI file. Prints its settings as JSON, and then the file written anew.

const ini = require("./library");

const MAX_LENGTH = 2000;
// A section with the name of an array sets the array's own properties. These names, which escapes
// can spell too, would then allocate any amount of memory or change a prototype.
const RESERVED = /length|__proto__|\\u00[5-7]/;

// Such a section can also set an element far beyond the array's end.
function bounded(_key, value) {
  if (Array.isArray(value) && value.length > MAX_LENGTH) {
    throw new Error("an array is too long");
  }
  return value;
}

// The library lets the engine's own errors through, as when a section has the name of a setting.
exports.isRejection = (error) => error instanceof Error;

exports.solve = (input) => {
  if (input.length > MAX_LENGTH) {
    throw new Error("the input is too long");
  }
  if (RESERVED.test(input)) {
    throw new Error("the input has a reserved name");
  }
  const settings = ini.parse(input);
  const json = JSON.stringify(settings, bounded);
  const output = `${json}\n${ini.stringify(settings, { platform: "linux" })}`;
  if (!output.isWellFormed()) {
    throw new Error("the output has half a surrogate pair");
  }
  return output;
};
