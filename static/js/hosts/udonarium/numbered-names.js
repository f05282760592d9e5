// Shows a namesake's number wherever one of Udonarium's templates prints the character's name.
//
// While a character has a number, its `name` getter is overridden. The host's templates read it during Angular's change
// detection, and only then does it have the number. Saving, copying, chat and the shim read it at other times, and get
// the name as typed.
/** @import { HostObject, Internals } from "./internals.js" */
import { safely } from "../../shim/errors.js";
import { NumberedTitles } from "./numbered-titles.js";

export class NumberedNames {
  #internals;
  #titles;
  /** Only the characters that have a number. @type {WeakMap<HostObject, string>} */
  #suffixes = new WeakMap();
  /** A component may start change detection while it is running already. */
  #changeDetectionDepth = 0;
  /** @type {{ name: string, numbered: string } | null} */
  #lastPrinted = null;

  /** @param {Internals} internals */
  constructor(internals) {
    this.#internals = internals;
    this.#titles = new NumberedTitles(internals, (piece) => this.#suffixes.get(piece) ?? "");
    this.#watchChangeDetection();
    this.#keepOperationLogPlain();
  }

  /**
   * Gives each character its number, and makes the host redraw if any has changed.
   * @param {HostObject[]} pieces @param {(piece: HostObject) => string} suffixOf
   */
  refresh(pieces, suffixOf) {
    const changed = pieces.filter((piece) => suffixOf(piece) !== (this.#suffixes.get(piece) ?? ""));
    if (!changed.length) return;
    for (const piece of changed) {
      const suffix = suffixOf(piece);
      if (suffix) {
        this.#suffixes.set(piece, suffix);
        this.#overrideName(piece, suffix);
      } else {
        this.#suffixes.delete(piece);
        delete piece.name;
      }
    }
    const { ngZone, components } = this.#internals;
    ngZone.run(() => {
      for (const component of [...components, ...this.#titles.panels]) component?.changeDetector?.markForCheck();
    });
  }

  /** Angular calls these two hooks around every change detection, whether of the page or of one component. */
  #watchChangeDetection() {
    const factory = this.#internals.rendererFactory;
    const { begin, end } = factory;
    factory.begin = () => {
      this.#changeDetectionDepth += 1;
      begin?.call(factory);
    };
    factory.end = () => {
      this.#changeDetectionDepth -= 1;
      end?.call(factory);
    };
  }

  /** @param {HostObject} piece @param {string} suffix */
  #overrideName(piece, suffix) {
    const prototype = Object.getPrototypeOf(piece);
    /** Kept, because Angular rewrites a text whenever it gets another object. @type {object | undefined} */
    let printable;
    Object.defineProperty(piece, "name", {
      configurable: true,
      get: () => {
        const name = Reflect.get(prototype, "name", piece);
        if (!this.#changeDetectionDepth) {
          this.#titles.nameRead(piece, name);
          return name;
        }
        if (printable?.valueOf() !== name) printable = this.#printableName(name, suffix);
        return printable;
      },
      set: (name) => Reflect.set(prototype, "name", name, piece),
    });
  }

  /**
   * Returns a `String` object that equals the name, but prints with the number during change detection. A plain string
   * would not do: Fly's templates pass the name on to its inputs, which later post it to the chat.
   * @param {string} name @param {string} suffix
   * @returns {object}
   */
  #printableName(name, suffix) {
    return Object.assign(Object(name), {
      toString: () => {
        if (!this.#changeDetectionDepth) return name;
        this.#lastPrinted = { name, numbered: name + suffix };
        return name + suffix;
      },
    });
  }

  /** An input of Fly's that is removed just after an edit posts its line at once, during change detection. */
  #keepOperationLogPlain() {
    const service = this.#internals.app.chatMessageService;
    const { sendOperationLog } = service;
    if (!sendOperationLog) return;
    const withoutNumber = safely((/** @type {string} */ text) => {
      const printed = this.#changeDetectionDepth ? this.#lastPrinted : null;
      return printed && text.startsWith(printed.numbered) ? printed.name + text.slice(printed.numbered.length) : text;
    });
    /** @param {string} text @param {unknown[]} rest */
    service.sendOperationLog = (text, ...rest) => sendOperationLog.call(service, withoutNumber(text) ?? text, ...rest);
  }
}
