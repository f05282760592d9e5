// What a panel draws on the table. The planner's ghost is drawn by the page, so that it does not lag on a slow link.
/** @import { Drawing, Point, View } from "../protocol" */
/** @import { OpenPanel } from "./panels.js" */

/**
 * @param {OpenPanel} panel
 * @param {View | null} view
 * @returns {Drawing[]}
 */
export function drawingsOf({ name, content, values, answeredValues }, view) {
  const drawings = content?.shapes ?? [];
  const isRefused = content !== null && drawings.length === 0;
  if (name !== "planner" || !values.pointer || isRefused) return drawings;
  const ghost = drawings.find(({ style }) => style === "ghost");
  if (ghost && answeredValues === values) return drawings;
  // A move that ends early has a `halt` there, and its ghost stays under the pointer.
  const end = ghost ?? drawings.find(({ style }) => style === "halt");
  const radius = end?.radius ?? (view?.tokens[String(values.token)]?.size ?? 1) / 2;
  const at = /** @type {Point} */ (values.pointer);
  return [...drawings.filter((each) => each !== ghost), { kind: "circle", style: "ghost", at, radius }];
}
