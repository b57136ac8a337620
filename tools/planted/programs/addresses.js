// Reads an IP address, with or without a prefix length, and describes it as a JSON object.

const ipaddr = require("./library");

exports.isRejection = (error) => error.message.startsWith("ipaddr:");

exports.solve = (input) => {
  const text = input.trim();
  const [address, prefix] = text.includes("/") ? ipaddr.parseCIDR(text) : [ipaddr.parse(text)];
  const parts = { kind: address.kind(), address: `${address}`, range: address.range(), prefix };
  return `${JSON.stringify(parts)}\n`;
};
