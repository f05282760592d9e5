// Picks out the few parts of a character sheet that the rules read. A monster's notes can run to pages.
/** @import { HostToken } from "../host" */
/** @import { SheetReads } from "../protocol" */

const MAX_TEXT_LENGTH = 200;
const MAX_FIELD_NAME_LENGTH = 100;
const MAX_FIELDS = 400;

/**
 * Returns the fields that the rules read, and in `buffs` the names of those abilities that the token has.
 * @param {HostToken} token @param {SheetReads} reads
 */
export function filterSheet(token, reads) {
  return { sheet: matchingFields(token, reads.fields), buffs: matchingAbilities(token, reads.abilities) };
}

/** @param {HostToken} token @param {string[]} fields names, in which `*` stands for any text */
function matchingFields(token, fields) {
  const patterns = fields.map(normalize);
  const sheet = new Map();
  for (const [name, value] of token.sheet) {
    if (sheet.size >= MAX_FIELDS) break;
    if (!patterns.some((pattern) => matches(normalize(name), pattern))) continue;
    // Two body parts may share a field name, and each must count. The sidecar ignores the added spaces.
    let key = name.slice(0, MAX_FIELD_NAME_LENGTH);
    while (sheet.has(key)) key += " ";
    sheet.set(key, String(value).slice(0, MAX_TEXT_LENGTH));
  }
  return Object.fromEntries(sheet);
}

/** @param {HostToken} token @param {string[]} abilities */
function matchingAbilities(token, abilities) {
  if (!abilities.length) return [];
  const texts = [...token.buffs, ...token.sheet.flat()].map(normalize);
  return abilities
    .filter((ability) => {
      const name = normalize(ability);
      return texts.some((text) => text.includes(name));
    })
    .map((ability) => ability.slice(0, MAX_TEXT_LENGTH));
}

/**
 * This and `matches` are looser than the sidecar's comparison, so that nothing it would read is left out.
 * @param {unknown} text
 */
function normalize(text) {
  return String(text).normalize("NFKC").toUpperCase().toLowerCase().trim();
}

/** @param {string} name @param {string} pattern */
function matches(name, pattern) {
  if (!pattern.includes("*")) return name === pattern;
  return pattern.split("*").every((part) => name.includes(part));
}
