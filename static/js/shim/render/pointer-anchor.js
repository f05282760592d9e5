// Keeps the control under the pointer in its place while a panel is redrawn, so that a click lands on what the user
// aimed at. The panel scrolls or shifts to make up for lines that come and go, until the pointer leaves it.
import { safely } from "../errors.js";

const CONTROLS = ".ez :is(button, input, select, label)";
const OWN_ELEMENTS = ".ez, .ez-click-cover";

export class PointerAnchor {
  /** Where the pointer is, while it is over a panel. @type {{ x: number, y: number } | null} */
  #pointer = null;
  /** @type {{ frame: HTMLElement, x: number, y: number } | null} */
  #shift = null;

  constructor() {
    const track = safely(this.#track.bind(this));
    addEventListener("pointermove", track, true);
    addEventListener("pointerdown", track, true);
  }

  /**
   * Calls `draw`, and then brings the control that was under the pointer back there.
   * @param {() => void} draw
   */
  keepDuring(draw) {
    const pointer = this.#pointer;
    const control = pointer && document.elementsFromPoint(pointer.x, pointer.y).find((each) => each.matches(CONTROLS));
    const before = control?.getBoundingClientRect();
    draw();
    if (!control?.isConnected || !before) return;
    scrollParent(control)?.scrollBy(0, control.getBoundingClientRect().top - before.top);
    const after = control.getBoundingClientRect();
    const frame = control.closest(".ez-frame:not(.ez-corner)");
    if (!(frame instanceof HTMLElement)) return;
    // The title and its close button must stay on the screen.
    const down = Math.max(before.top - after.top, -frame.getBoundingClientRect().top);
    this.#shiftBy(frame, before.left - after.left, down);
  }

  /** @param {HTMLElement} frame @param {number} x @param {number} y */
  #shiftBy(frame, x, y) {
    if (Math.hypot(x, y) < 1) return;
    if (this.#shift?.frame !== frame) this.#release();
    this.#shift = { frame, x: x + (this.#shift?.x ?? 0), y: y + (this.#shift?.y ?? 0) };
    frame.style.transform = `translate(${this.#shift.x}px, ${this.#shift.y}px)`;
  }

  #release() {
    this.#shift?.frame.style.removeProperty("transform");
    this.#shift = null;
  }

  /** @param {PointerEvent} event */
  #track({ target, clientX, clientY }) {
    const isOverPanel = target instanceof Element && target.closest(OWN_ELEMENTS) !== null;
    this.#pointer = isOverPanel ? { x: clientX, y: clientY } : null;
    if (!isOverPanel) this.#release();
  }
}

/** The nearest ancestor that scrolls, within the element's frame if it has one. @param {Element} element */
function scrollParent(element) {
  for (let parent = element.parentElement; parent && !parent.matches(".ez-frame"); parent = parent.parentElement) {
    const canScroll = /auto|scroll/.test(getComputedStyle(parent).overflowY);
    if (canScroll && parent.scrollHeight > parent.clientHeight) return parent;
  }
  return null;
}
