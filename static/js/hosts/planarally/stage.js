/** @import { Board } from "./board.js" */
import { report } from "../../shim/safely.js";

/** Keeps the overlay under the tokens and the fog, and in step with pan and zoom. */
export class Stage {
  /** @type {SVGSVGElement | null} */
  overlay = null;
  #frame = 0;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** Call it whenever the fight may have come to another floor. */
  show() {
    const [{ overlay }, canvas] = [this, this.board.layer("tokens")?.canvas];
    if (!overlay || !canvas) return;
    cancelAnimationFrame(this.#frame);
    if (overlay.nextSibling !== canvas) canvas.before(overlay);
    let drawn = "";
    // Pan and zoom are not reactive. The host runs a loop like this one too.
    const follow = () => {
      try {
        const { zoom, panX, panY } = this.board.seams.state.position.readonly;
        const { zIndex, display } = canvas.style;
        const style = { zIndex, display, transform: `scale(${zoom}) translate(${panX}px, ${panY}px)` };
        if (JSON.stringify(style) !== drawn) Object.assign(overlay.style, style);
        drawn = JSON.stringify(style);
        this.#frame = requestAnimationFrame(follow);
      } catch (error) {
        report(error);
      }
    };
    follow();
  }

  hide() {
    cancelAnimationFrame(this.#frame);
    this.overlay?.remove();
  }
}
