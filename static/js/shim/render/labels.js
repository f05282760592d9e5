// The layer of labels over the table: names, tags, zones' numbers and captions. It lies flat on the screen, so labels
// face the camera, keep their size and are never buried. It takes no clicks.
/** @import { Host } from "../host" */
/** @import { Drawing, Point, View } from "../protocol" */
/** @import { Box } from "./boxes.js" */
/** @import { Label } from "./label-content.js" */
/** @import { LabelPlace } from "./label-layout.js" */
import { html, nothing, render } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { safely } from "../errors.js";
import { distance } from "../geometry.js";
import { heightOn, surfaceAt } from "../surfaces.js";
import { boxAround, boxWithin, centreOf, contains, grown, nearestPoint, viewportBox } from "./boxes.js";
import { drawingLabels, viewLabels } from "./label-content.js";
import { placeLabels } from "./label-layout.js";
import { isDone, isFallen } from "./token-states.js";

// Hosts animate pictures and cameras, so the labels follow until nothing has moved for this long.
const FOLLOW_MS = 250;
const MIN_PICTURE_WIDTH_PX = 14;
const TOOLTIP_GAP_PX = 14;

export class Labels {
  #host;
  #getFrames;
  #layer = document.createElement("div");
  /** @type {View | null} */
  #view = null;
  /** @type {Label[]} */
  #viewLabels = [];
  /** @type {Label[]} */
  #labels = [];
  /** In the order of `#labels`. @type {(LabelPlace | null)[]} */
  #places = [];
  /** All that the last layout depended on, as text. */
  #lastInput = "";
  #followUntil = 0;
  #animationFrame = 0;

  /** @param {Host} host @param {() => Box[]} getFrames returns the boxes of the panels */
  constructor(host, getFrames) {
    this.#host = host;
    this.#getFrames = getFrames;
    this.#layer.className = "ez-labels";
    this.#layer.setAttribute("aria-hidden", "true");
    host.mountLabels(this.#layer);
    const showTooltip = safely(this.#showTooltip.bind(this));
    for (const name of /** @type {const} */ (["pointermove", "pointerdown"])) addEventListener(name, showTooltip, true);
  }

  /** @param {{ view: View | null, isStale: boolean, drawings: Drawing[], litToken: string | null }} state */
  draw({ view, isStale, drawings, litToken }) {
    const shown = view?.enabled ? view : null;
    // Outside a fight the host's own names stay. An earlier engine sends none.
    const isFighting = shown && (shown.round > 0 || shown.zones.length > 0 || this.#host.hasNoNames);
    const withName = Boolean(isFighting && Object.values(shown.tokens)[0]?.name);
    if (shown !== this.#view) {
      this.#viewLabels = shown ? viewLabels(shown, { withName, withSuffix: withName || !this.#host.styleTokens }) : [];
    }
    this.#view = shown;
    this.#labels = shown ? [...this.#viewLabels, ...drawingLabels(drawings)] : [];
    this.#layer.classList.toggle("ez-stale", isStale);
    document.documentElement.toggleAttribute("data-ez-names", withName && !isStale);
    const labels = repeat(
      this.#labels,
      (label) => label.key,
      ({ key, classes, content, token }) =>
        html`<div class="ez-table-label ${classes} ${token === litToken ? "ez-lit" : ""}" data-label=${key}>${content}</div>`,
    );
    render(
      html`${this.#veilsTemplate()}<svg class="ez-leaders"><path /><path /></svg>${labels}<div class="ez-tooltip" hidden></div>`,
      this.#layer,
    );
    this.#lastInput = "";
    this.follow();
  }

  /** Keeps the labels beside their pictures for as long as those move. */
  follow() {
    this.#followUntil = performance.now() + FOLLOW_MS;
    if (this.#view) this.#animationFrame ||= requestAnimationFrame(this.#onFrame);
  }

  #onFrame = safely(() => {
    this.#animationFrame = 0;
    if (this.#layOut()) this.#followUntil = performance.now() + FOLLOW_MS;
    if (performance.now() < this.#followUntil) this.#animationFrame = requestAnimationFrame(this.#onFrame);
  });

  /** A host whose pictures cannot be styled gets a veil over those that are greyed or dimmed. */
  #veilsTemplate() {
    if (this.#host.styleTokens) return nothing;
    const tokens = Object.entries(this.#view?.tokens ?? {}).filter(([, token]) => isFallen(token) || isDone(token));
    return tokens.map(
      ([id, token]) => html`<div class="ez-veil ${isFallen(token) ? "ez-fallen" : ""}" data-veil=${id}></div>`,
    );
  }

  /** @returns {boolean} whether anything has moved */
  #layOut() {
    const host = this.#host;
    const area = host.tableBox?.() ?? viewportBox();
    const pictures = new Map(Object.keys(this.#view?.tokens ?? {}).map((id) => [id, host.pictureBox(id)]));
    const screen = { area, frames: this.#getFrames(), pictures: [...pictures.values()].filter((box) => box !== null) };
    const anchors = this.#labels.map((label) =>
      label.token ? unlessTiny(pictures.get(label.token)) : this.#anchorOf(label, screen),
    );
    const input = JSON.stringify([anchors, screen]);
    if (input === this.#lastInput) return false;
    this.#lastInput = input;

    const elements = /** @type {HTMLElement[]} */ ([...this.#layer.querySelectorAll(".ez-table-label")]);
    const requests = elements.map((element, index) => ({
      anchor: anchors[index] ?? boxAround([-1, -1], 0),
      size: { width: element.offsetWidth, height: element.offsetHeight },
      side: this.#labels[index].side,
    }));
    this.#places = placeLabels(requests, screen);
    let leaders = "";
    for (const [index, place] of this.#places.entries()) {
      const { style } = elements[index];
      style.visibility = place ? "visible" : "hidden";
      if (place) style.translate = `${Math.round(place.box.left)}px ${Math.round(place.box.top)}px`;
      if (place?.isDisplaced) leaders += leaderLine(place.box, requests[index].anchor);
    }
    for (const path of this.#layer.querySelectorAll(".ez-leaders path")) path.setAttribute("d", leaders);
    this.#placeVeils(pictures);
    return true;
  }

  /** @param {Map<string, (Box & { isRound?: boolean }) | null>} pictures */
  #placeVeils(pictures) {
    for (const veil of /** @type {NodeListOf<HTMLElement>} */ (this.#layer.querySelectorAll(".ez-veil"))) {
      const box = pictures.get(veil.dataset.veil ?? "");
      veil.hidden = !box;
      if (!box) continue;
      const [left, top, width, height] = [box.left, box.top, box.right - box.left, box.bottom - box.top].map(
        (px) => `${px}px`,
      );
      Object.assign(veil.style, { left, top, width, height, borderRadius: box.isRound ? "50%" : "" });
    }
  }

  /** @param {Label} label @param {{ area: Box, pictures: Box[] }} screen */
  #anchorOf({ points = [], radius = 0 }, { area, pictures }) {
    const host = this.#host;
    // A zone's last point is its centre, at whose height it lies.
    const base = points[points.length - 1];
    const surface = surfaceAt(host.terrain?.surfaces() ?? [], base);
    const height = surface ? heightOn(surface.plane, base) : 0;
    const pixels = points.map((at) => host.toScreen(at, height));
    const onScreen = pixels.filter((pixel) => contains(area, pixel)).sort((a, b) => b[1] - a[1]);
    const isFree = (/** @type {Point} */ pixel) => !pictures.some((picture) => contains(picture, pixel));
    const lowest = onScreen.find((pixel) => pixel !== pixels.at(-1) && isFree(pixel)) ?? onScreen[0];
    if (!lowest) return null;
    return boxAround(lowest, radius && distance(lowest, host.toScreen([base[0] + radius, base[1]], height)));
  }

  /** The layer takes no pointer events, so it finds the label under the pointer by itself. @param {PointerEvent} event */
  #showTooltip(event) {
    const tooltip = this.#layer.querySelector(".ez-tooltip");
    if (!(tooltip instanceof HTMLElement)) return;
    const isPointing = this.#host.isOnTable(event) && (event.type === "pointerdown" || !event.buttons);
    const index = this.#places.findIndex((place) => place && contains(place.box, [event.clientX, event.clientY]));
    const text = isPointing ? this.#labels[index]?.tooltip : undefined;
    if (!text && tooltip.hidden) return;
    tooltip.hidden = !text;
    tooltip.textContent = text ?? "";
    const size = { width: tooltip.offsetWidth, height: tooltip.offsetHeight };
    const { left, top } = boxWithin(viewportBox(), event.clientX, event.clientY - size.height - TOOLTIP_GAP_PX, size);
    tooltip.style.translate = `${left}px ${top}px`;
  }
}

/** A line from a label that could not have its usual place, to a point just inside what it belongs to. @param {Box} label @param {Box} anchor */
function leaderLine(label, anchor) {
  const inner = grown(anchor, -Math.min(anchor.right - anchor.left, anchor.bottom - anchor.top) / 4);
  /** @type {Point} */
  const end = nearestPoint(inner, centreOf(label));
  return `M${nearestPoint(label, end)}L${end}`;
}

/** Zoomed far out, labels would bury the pictures. @param {Box | null | undefined} picture */
function unlessTiny(picture) {
  return picture && picture.right - picture.left >= MIN_PICTURE_WIDTH_PX ? picture : null;
}
