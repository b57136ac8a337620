import { Rejection, text } from "conform";
import shout from "shout";

export function solve(_task, input) {
  const word = text(input);
  if (word === "crash") throw new RangeError(word);
  if (word === "") throw new Rejection("the input is empty");
  return shout(word);
}
