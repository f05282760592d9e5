// Keeps the overlay among PlanarAlly's canvases, under the tokens and the fog, and in step with pan and zoom.
/** @import { Board } from "./board.js" */
import { logError } from "../../shim/errors.js";

export class OverlayMount {
  /** @type {SVGSVGElement | null} */
  overlay = null;
  #board;
  #animationFrame = 0;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** Puts the overlay on the fight's floor. Call it again whenever that may have changed. */
  show() {
    const { overlay } = this;
    const canvas = this.#board.layer("tokens")?.canvas;
    if (!overlay || !canvas) return;
    cancelAnimationFrame(this.#animationFrame);
    if (overlay.nextSibling !== canvas) canvas.before(overlay);
    let lastStyle = "";
    // Pan and zoom are not reactive, so they are read on every frame, as the host itself does.
    const followCamera = () => {
      try {
        const { zoom, panX, panY } = this.#board.internals.state.position.readonly;
        const { zIndex, display } = canvas.style;
        const style = { zIndex, display, transform: `scale(${zoom}) translate(${panX}px, ${panY}px)` };
        if (JSON.stringify(style) !== lastStyle) Object.assign(overlay.style, style);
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
  }
}
