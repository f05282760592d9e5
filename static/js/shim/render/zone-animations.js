// Animates zones as they form, grow, merge and end, unless the user has asked for reduced motion.
/** @import { View, ZoneView } from "../protocol" */
import { toUnits, zoneHalf } from "./overlay-units.js";

const TIMING = { duration: 350, easing: "ease-out" };

/**
 * Calls `draw`, which changes the layers from one view to the next, and animates the difference.
 * @param {() => Element[]} getLayers @param {View | null} before @param {View | null} after @param {() => void} draw
 */
export function animateZones(getLayers, before, after, draw) {
  const shapes = () =>
    getLayers().flatMap((layer) =>
      [...layer.querySelectorAll("[data-shape]")].map((element) => ({
        layer,
        element,
        id: Number(element.getAttribute("data-shape")),
      })),
    );
  if (!before || !after || before === after || matchMedia("(prefers-reduced-motion: reduce)").matches) return draw();
  const zoneIn = (/** @type {View} */ view, /** @type {unknown} */ id) => view.zones.find((zone) => zone.id === id);
  const ended = shapes()
    .filter(({ id }) => !zoneIn(after, id))
    .map((each) => ({ ...each, copy: /** @type {Element} */ (each.element.parentElement?.cloneNode(true)) }));
  draw();

  for (const { element, id } of shapes()) {
    const [old, zone] = [zoneIn(before, id), zoneIn(after, id)];
    const from = zone && old ? transformBetween(zone, after, old, before) : "scale(0.2)";
    if (from) element.animate({ transform: [from, "none"] }, TIMING);
  }
  for (const { layer, copy, id } of ended) {
    const [old, shape] = [zoneIn(before, id), copy.firstElementChild];
    if (!old || !shape) continue;
    const survivor = zoneIn(after, after.tokens[old.members[0]]?.zone);
    const to = (survivor && transformBetween(old, before, survivor, after)) || "scale(1.15)";
    copy.removeAttribute("data-zone");
    shape.removeAttribute("data-shape");
    layer.prepend(copy);
    shape.animate({ transform: ["none", to], opacity: [1, 0] }, TIMING).onfinish = () => copy.remove();
  }
}

/**
 * The transform that makes a zone cover another, or "" if it does already.
 * @param {ZoneView} zone @param {View} view @param {ZoneView} other @param {View} othersView
 */
function transformBetween(zone, view, other, othersView) {
  const [x, y] = [0, 1].map((axis) => toUnits(other.centre[axis] - zone.centre[axis]));
  const scale = zoneHalf(other, othersView) / zoneHalf(zone, view);
  return x || y || scale !== 1 ? `translate(${x}px, ${y}px) scale(${scale})` : "";
}
