// How a token's state changes its look.
/** @import { TokenView } from "../protocol" */

/** Whether a token is drawn greyed. @param {TokenView} token */
export const isFallen = (token) => token.states.includes("down");
/** Whether a token is drawn dimmed. @param {TokenView} token */
export const isDone = (token) => !isFallen(token) && (token.acted || token.out_of_play);

/**
 * The classes that show a token's state.
 * @param {TokenView} token
 */
export function stateClasses(token) {
  if (token.turn) return "ez-has-turn";
  if (isFallen(token)) return "ez-fallen";
  return isDone(token) ? "ez-done" : "";
}
