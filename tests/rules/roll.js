// Reads chat lines as JSON. For each, prints the sides of the die that the real dice bot rolls, or null for no roll.
import { readFileSync } from "node:fs";
import bcdice from "bcdice";

const loader = new bcdice.DynamicLoader();
const names = ["DiceBot", "SwordWorld2.0", "SwordWorld2.5"];
const systems = await Promise.all(names.map((name) => loader.dynamicLoad(name)));

/** Udonarium converts full-width characters to ASCII before it rolls. */
const toHalfWidth = (line) => line.replace(/[！-～]/g, (char) => String.fromCharCode(char.charCodeAt(0) - 0xfee0));

function outcomes(line) {
  const found = new Set(systems.map((system) => system.eval(line)).map((result) => result?.rands[0][1]));
  return [...found].map((sides) => sides ?? null);
}

const lines = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(lines.map((line) => outcomes(toHalfWidth(line)))));
