// Node loads this before a program on the adapter. The imports of an ES module run before its first
// line, so the adapter itself is too late to send what they print to stderr.
"use strict";

Object.defineProperty(process, "stdout", { configurable: true, get: () => process.stderr });
