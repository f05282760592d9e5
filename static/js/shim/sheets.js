/** @import { HostToken } from "./host" */
/** @import { Reads } from "./protocol" */

const LONGEST = 200;
const MOST_FIELDS = 400;

/** Looser than the sidecar's own comparison, so that nothing it would read is left out. @param {unknown} text */
const fold = (text) => String(text).normalize("NFKC").toUpperCase().toLowerCase().trim();

/** @param {string} name @param {string} pattern */
function matches(name, pattern) {
  if (!pattern.includes("*")) return name === pattern;
  return pattern.split("*").every((piece) => name.includes(piece));
}

/**
 * The little of a sheet that the rules read. A monster's notes run to pages; only an ability's name is sent of them.
 * @param {HostToken} token
 * @param {Reads} reads
 */
export function readPart(token, reads) {
  const [fields, abilities] = [reads.fields.map(fold), reads.abilities.map(fold)];
  const sheet = new Map();
  for (const [name, value] of token.sheet) {
    if (sheet.size >= MOST_FIELDS || !fields.some((field) => matches(fold(name), field))) continue;
    // Two parts may share a name, and each must count. The sidecar ignores the spaces.
    let key = name.slice(0, LONGEST / 2);
    while (sheet.has(key)) key += " ";
    sheet.set(key, String(value).slice(0, LONGEST));
  }
  const texts = abilities.length ? [...token.buffs, ...token.sheet.flat()].map(fold) : [];
  const buffs = reads.abilities.filter((_, index) => texts.some((text) => text.includes(abilities[index])));
  return { sheet: Object.fromEntries(sheet), buffs: buffs.map((name) => name.slice(0, LONGEST)) };
}
