// Keeps the overlay among PlanarAlly's canvases, under the tokens and the fog, and in step with pan and zoom.
// The labels go over all the canvases.
/** @import { Board } from "./board.js" */
import { logError } from "../../shim/errors.js";

export class OverlayMount {
  /** @type {SVGSVGElement | null} */
  overlay = null;
  /** @type {HTMLElement | null} */
  labels = null;
  #board;
  #onCameraMove;
  #animationFrame = 0;

  /** @param {Board} board @param {() => void} onCameraMove */
  constructor(board, onCameraMove) {
    this.#onCameraMove = onCameraMove;
    this.#board = board;
  }

  /** Puts the overlay on the fight's floor. Call it again whenever that may have changed. */
  show() {
    const { overlay, labels } = this;
    const canvas = this.#board.layer("tokens")?.canvas;
    if (!overlay || !labels || !canvas) return;
    cancelAnimationFrame(this.#animationFrame);
    if (overlay.nextSibling !== canvas) canvas.before(overlay);
    if (!labels.isConnected) canvas.parentElement?.after(labels);
    let lastStyle = "";
    // Pan and zoom are not reactive, so they are read on every frame, as the host itself does.
    const followCamera = () => {
      try {
        const { zoom, panX, panY } = this.#board.internals.state.position.readonly;
        const { zIndex, display } = canvas.style;
        const style = { zIndex, display, transform: `scale(${zoom}) translate(${panX}px, ${panY}px)` };
        if (JSON.stringify(style) !== lastStyle) {
          Object.assign(overlay.style, style);
          labels.style.display = display;
          this.#onCameraMove();
        }
        lastStyle = JSON.stringify(style);
        this.#animationFrame = requestAnimationFrame(followCamera);
      } catch (error) {
        logError(error);
      }
    };
    followCamera();
  }

  hide() {
    cancelAnimationFrame(this.#animationFrame);
    this.overlay?.remove();
    this.labels?.remove();
  }
}
