// Picks out the few parts of a character sheet and its chat palette that the rules read. Both can run to pages.
/** @import { HostToken } from "../host" */
/** @import { SheetReads } from "../protocol" */

const MAX_TEXT_LENGTH = 200;
const MAX_FIELD_NAME_LENGTH = 100;
const MAX_FIELDS = 400;
const MAX_PALETTE_LINES = 80;
const REFERENCE = /\{([^{}]*)\}/g;
const VARIABLE = /^\/\/([^={}\s]+)\s*=/;

/** @typedef {HostToken["sheet"][number]} Field */

/**
 * Returns the fields that the rules read and what those refer to, and each of the token's abilities in the place where
 * it is written. Without `takesPalette`, an ability in the palette is given as a buff.
 * @param {HostToken} token @param {SheetReads} reads @param {boolean} [takesPalette]
 */
export function filterSheet(token, reads, takesPalette = false) {
  const paletteLines = (token.palette ?? "").split("\n");
  const fields = token.sheet.filter(hasName(reads.fields));
  const variables = addReferenced(fields, token.sheet, paletteLines);
  const others = token.sheet.filter((field) => !fields.includes(field));

  /** @type {string[]} */
  const buffs = [];
  const palette = takesPalette ? variables : buffs;
  const hasWantedName = hasName(reads.names ?? []);
  /** Of these fields only the name is sent, with the abilities in them. @type {Map<Field, string[]>} */
  const named = new Map(others.filter(hasWantedName).map((field) => [field, []]));
  for (const ability of reads.abilities.map(shorten)) {
    const mentions = (/** @type {unknown} */ text) => normalize(text).includes(normalize(ability));
    const field = others.find((each) => each.some(mentions));
    if (field) named.set(field, [...(named.get(field) ?? []), ability]);
    else if ([...token.buffs, ...fields.flat()].some(mentions)) buffs.push(ability);
    else if (mentions(token.palette ?? "")) palette.push(ability);
  }

  const sheet = toObject([
    ...fields,
    ...[...named].map(([[name], found]) => /** @type {Field} */ ([name, found.join()])),
  ]);
  return takesPalette ? { sheet, buffs, palette: palette.slice(-MAX_PALETTE_LINES).join("\n") } : { sheet, buffs };
}

/**
 * Adds to `fields` those that they refer to as `{name}`, at any depth. Returns the palette's lines that define one.
 * @param {Field[]} fields @param {Field[]} sheet @param {string[]} paletteLines
 */
function addReferenced(fields, sheet, paletteLines) {
  /** @type {string[]} */
  const variables = [];
  const referencesIn = (/** @type {unknown} */ text) =>
    [...normalize(shorten(text)).matchAll(REFERENCE)].map((match) => match[1].trim());
  // A set is iterated to its end, including what is added on the way.
  const names = new Set(fields.flatMap(([, value]) => referencesIn(value)));
  for (const name of names) {
    const line = paletteLines.find((each) => normalize(each).match(VARIABLE)?.[1] === name);
    const field = sheet.find(([each]) => normalize(each) === name);
    if (line) variables.push(shorten(line));
    else if (field && !fields.includes(field)) fields.push(field);
    for (const next of referencesIn(line ?? field?.[1] ?? "")) names.add(next);
  }
  return variables;
}

/** @param {Field[]} fields */
function toObject(fields) {
  const sheet = new Map();
  for (const [name, value] of fields.slice(0, MAX_FIELDS)) {
    // Two body parts may share a field name, and each must count. The sidecar ignores the added spaces.
    let key = name.slice(0, MAX_FIELD_NAME_LENGTH);
    while (sheet.has(key)) key += " ";
    sheet.set(key, shorten(value));
  }
  return Object.fromEntries(sheet);
}

/** @param {unknown} text */
function shorten(text) {
  return String(text).slice(0, MAX_TEXT_LENGTH);
}

/**
 * This and `matches` are looser than the sidecar's comparison, so that nothing it would read is left out.
 * @param {unknown} text
 */
function normalize(text) {
  return String(text).normalize("NFKC").toUpperCase().toLowerCase().trim();
}

/** Returns a test for a field. @param {string[]} names in which `*` stands for any text */
function hasName(names) {
  const patterns = names.map(normalize);
  return (/** @type {Field} */ [fieldName]) => {
    const name = normalize(fieldName);
    return patterns.some((pattern) => matches(name, pattern));
  };
}

/** @param {string} name @param {string} pattern */
function matches(name, pattern) {
  if (!pattern.includes("*")) return name === pattern;
  return pattern.split("*").every((part) => name.includes(part));
}
