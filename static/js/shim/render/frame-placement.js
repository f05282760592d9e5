// Puts the frames where they cover least: of the host's own controls, of each other and of the token in play.
/** @import { Host } from "../host" */
/** @import { Point } from "../protocol" */
/** @import { Box, Size } from "./boxes.js" */
/** @import { Dock } from "./dock.js" */
import { boxAt, boxWithin, centreOf, grown, overlap, totalOverlap, viewportBox } from "./boxes.js";

const GAP_PX = 8;
const MIN_PANEL_HEIGHT_PX = 200;

/**
 * Returns the place within the area that overlaps the obstacles least, and of those the nearest to the wanted corner.
 * A frame moves only sideways or to the other edge for what is `inPlay`, since next to that it would cover the rest.
 * @param {Size} size @param {Point} wanted @param {Box[]} controls @param {Box} area @param {Box[]} [inPlay]
 */
export function findPlace(size, wanted, controls, area, inPlay = []) {
  const first = boxWithin(area, ...wanted, size);
  const obstacles = [...controls, ...inPlay];
  const lefts = [first.left, ...obstacles.flatMap((box) => [box.left - size.width - GAP_PX, box.right + GAP_PX])];
  const besideControls = controls.flatMap((box) => [box.top - size.height - GAP_PX, box.bottom + GAP_PX]);
  const tops = [first.top, area.top, area.bottom, ...besideControls];
  const places = lefts.flatMap((left) => tops.map((top) => boxWithin(area, left, top, size)));
  const costs = places.map(
    (box) => totalOverlap(box, obstacles) + Math.hypot(box.left - first.left, box.top - first.top),
  );
  return places[costs.indexOf(Math.min(...costs))];
}

export class FramePlacement {
  #layout;
  #dock;
  #resizeObserver;
  /** @type {WeakSet<Element>} */
  #observed = new WeakSet();
  /** @type {WeakMap<HTMLElement, Box>} */
  #places = new WeakMap();
  /** The windows that the user has dragged. @type {WeakSet<HTMLElement>} */
  #pinned = new WeakSet();
  /** The bands and windows that were open at the last placement. */
  #openNames = "";

  /** @param {Host["layout"]} layout @param {Dock} dock @param {() => void} redraw */
  constructor(layout, dock, redraw) {
    this.#resizeObserver = new ResizeObserver(redraw);
    this.#layout = layout;
    this.#dock = dock;
  }

  /**
   * Keeps a window where the user has dragged it.
   * @param {HTMLElement} frame @param {Point} corner
   */
  pin(frame, corner) {
    this.#pinned.add(frame);
    this.#places.set(frame, boxWithin(viewportBox(), ...corner, sizeOf(frame)));
  }

  /**
   * @param {{ corner: HTMLElement | null, windows: HTMLElement[], bands: HTMLElement }} frames
   * @param {Box[]} inPlay what the user is looking at on the table
   * @returns {Box[]} where the frames are
   */
  place({ corner, windows, bands }, inPlay) {
    const area = frameArea();
    // A tall window leaves room for the bands.
    for (const frame of windows)
      frame.style.setProperty("--ez-bands", `${bands.offsetHeight && bands.offsetHeight + GAP_PX}px`);
    const hostBoxes = this.#hostBoxes();
    /** @type {Box[]} */
    const placed = [];
    if (corner && !this.#dock.isInHost) {
      placed.push(this.#put(corner, this.#placeOfFightPanel(corner, hostBoxes, sizeOf(bands))));
    }
    for (const frame of windows) {
      const last = this.#places.get(frame);
      const kept = last && boxWithin(area, last.left, last.top, sizeOf(frame));
      if (kept && this.#pinned.has(frame)) placed.push(this.#put(frame, kept));
      else placed.push(this.#keepOrMove(frame, kept, [area.right, area.top], [...hostBoxes, ...placed], inPlay));
    }
    const names = String([...bands.children, ...windows].map((frame) => frame.getAttribute("data-panel")));
    if (bands.children.length) {
      const size = sizeOf(bands);
      // Bands grow upwards from their middle. They go back to their usual place when a band or a window comes or goes.
      const last = names === this.#openNames || bands.matches(":hover") ? this.#places.get(bands) : undefined;
      const kept = last && boxWithin(area, centreOf(last)[0] - size.width / 2, last.bottom - size.height, size);
      const [middle] = centreOf(this.#layout?.bandArea?.() ?? area);
      placed.push(
        this.#keepOrMove(bands, kept, [middle - size.width / 2, area.bottom], [...hostBoxes, ...placed], inPlay),
      );
    } else {
      this.#places.delete(bands);
    }
    this.#openNames = names;
    return placed;
  }

  /**
   * A docked panel gets shorter to make room for a control below it, or for bands that are too wide to fit beside it.
   * Moving aside would cover the table.
   * @param {HTMLElement} frame @param {Box[]} controls @param {Size} bands
   */
  #placeOfFightPanel(frame, controls, bands) {
    const { side, at, isOnPhone } = this.#dock;
    const area = frameArea();
    const left = side === "left" ? area.left : area.right;
    if (!side || isOnPhone) {
      frame.style.setProperty("--ez-room", isOnPhone ? "46dvh" : "");
      return side
        ? findPlace(sizeOf(frame), [left, area.bottom], controls, area)
        : boxWithin(area, ...at, sizeOf(frame));
    }
    const start = findPlace(
      { width: frame.offsetWidth, height: MIN_PANEL_HEIGHT_PX },
      [left, area.top],
      controls,
      area,
    );
    const below = controls.filter((box) => box.top >= start.bottom && overlap(box, { ...start, bottom: Infinity }));
    const bandsFitBeside = frame.offsetWidth + GAP_PX + bands.width <= area.right - area.left;
    const aboveBands = bandsFitBeside ? area.bottom : Math.max(area.bottom - bands.height - GAP_PX, start.bottom);
    const bottom = Math.min(aboveBands, ...below.map((box) => box.top - GAP_PX));
    frame.style.setProperty("--ez-room", `${bottom - start.top}px`);
    return boxAt(start.left, start.top, sizeOf(frame));
  }

  /** The host's controls that are shown. They are watched, since a menu may slide out or a chat unfold. */
  #hostBoxes() {
    const controls = this.#layout ? [...document.querySelectorAll(this.#layout.keepClear())] : [];
    for (const control of controls.filter((each) => !this.#observed.has(each))) {
      this.#observed.add(control);
      this.#resizeObserver.observe(control);
    }
    return controls.map((control) => control.getBoundingClientRect()).filter((box) => box.width && box.height);
  }

  /**
   * A frame moves only if it covers less elsewhere, and never while the pointer is on it.
   * @param {HTMLElement} frame @param {Box | undefined} kept @param {Point} wanted @param {Box[]} controls @param {Box[]} inPlay
   */
  #keepOrMove(frame, kept, wanted, controls, inPlay) {
    const best = findPlace(sizeOf(frame), wanted, controls, frameArea(), inPlay);
    const obstacles = [...controls, ...inPlay];
    const isUnderPointer = frame.matches(":hover") && matchMedia("(hover: hover)").matches;
    const stays = kept && (isUnderPointer || totalOverlap(kept, obstacles) <= totalOverlap(best, obstacles));
    return this.#put(frame, stays ? kept : best);
  }

  /** @param {HTMLElement} frame @param {Box} box */
  #put(frame, box) {
    this.#places.set(frame, box);
    frame.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
    return box;
  }
}

/** @param {HTMLElement} element */
function sizeOf(element) {
  return { width: element.offsetWidth, height: element.offsetHeight };
}

function frameArea() {
  return grown(viewportBox(), -GAP_PX);
}
