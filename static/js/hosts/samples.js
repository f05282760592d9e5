// Sides and sheet fields for Udonarium's six starting pieces, so that a first fight needs no setup.
// The practice table has the same six.
import { isJapanese } from "../shim/strings.js";

/**
 * By Udonarium's identifiers.
 * @type {Record<string, { start: { npc: boolean, party: string }, sheet: Record<string, number> } | undefined>}
 */
export const SAMPLES = {
  testCharacter_1: monster({ 移動: 12 }),
  testCharacter_2: monster({ 移動: 12 }),
  testCharacter_3: monster({ 移動: 8, 人数: 3 }),
  testCharacter_4: character(),
  testCharacter_5: character(),
  testCharacter_6: character(),
};

/** @param {Record<string, number>} sheet */
function monster(sheet) {
  return { start: { npc: true, party: isJapanese ? "モンスター" : "Monsters" }, sheet };
}

function character() {
  return { start: { npc: false, party: isJapanese ? "パーティ1" : "Party 1" }, sheet: { 移動: 12 } };
}
