// The guided tour: five things to try, each ticked off when the user has done it.
/** @import { AnyResult } from "../../shim/connection/requests" */
/** @import { Shim } from "../../shim/host" */
/** @import { Command, Point } from "../../shim/protocol" */
/** @import { Board } from "./board.js" */
import { html, nothing, render } from "lit-html";
import { StoredMap } from "../../shim/connection/stored-map.js";
import { icon } from "../../shim/render/icons.js";
import { SAMPLES } from "../samples.js";
import { START } from "./board.js";
import { strings } from "./strings.js";

const [GOBLIN_A, GOBLIN_B, GOLEM, KNIGHT, , MAGE] = Object.keys(SAMPLES);
// Nobody should be hurried on a first try.
const SETTINGS = { enabled: true, strict_move: true, spread_members: true, interrupt_seconds: 120 };

/**
 * @typedef {object} Step
 * @property {string} from the token at which the arrow starts
 * @property {string | Point} to a token or a spot
 * @property {Command[]} [whenSkipped] what later steps need
 * @property {boolean} [usesInterrupts] In the other steps, questions would only be in the way.
 * @property {(command: Command, result: AnyResult, hasGivenNotice: boolean) => unknown} isDone
 */

/** @param {string} token @param {Point} at @returns {Command} */
const freeDrop = (token, at) => ({ do: "drop", token, at, free: true, ghost: true });

/** In the order of `strings.tour.steps`. @type {Step[]} */
const STEPS = [
  {
    whenSkipped: [freeDrop(KNIGHT, START[GOBLIN_A]), { do: "declare", token: KNIGHT, target: GOBLIN_A }],
    from: KNIGHT,
    to: GOBLIN_A,
    isDone: (command) => ["declare", "approach"].includes(command.do),
  },
  {
    whenSkipped: [freeDrop(MAGE, [5.5, 10.5]), { do: "join", token: MAGE }],
    from: MAGE,
    to: [5.5, 10.5],
    isDone: (_, result) => result.move?.status === "stopped",
  },
  {
    from: GOBLIN_B,
    to: [14.5, 10.5],
    usesInterrupts: true,
    isDone: (command) => command.do === "answer" && command.tokens?.length,
  },
  { from: GOLEM, to: KNIGHT, isDone: (command) => command.do === "pick" },
  {
    from: MAGE,
    to: [1.5, 12.5],
    isDone: (_, result, hasGivenNotice) => hasGivenNotice && result.move?.status === "arrived",
  },
];

export class Tour {
  #element;
  #board;
  #shim;
  /** For this tab only, like its room. @type {StoredMap<number>} */
  #stored = new StoredMap(
    { getItem: (key) => sessionStorage.getItem(key), setItem: (key, text) => sessionStorage.setItem(key, text) },
    "tour",
  );
  /** @type {Set<string>} */
  #noticesGiven = new Set();

  /** @param {HTMLElement} element @param {Board} board @param {Shim} shim @param {boolean} hasRoom */
  constructor(element, board, shim, hasRoom) {
    this.#element = element;
    this.#board = board;
    this.#shim = shim;
    if (!hasRoom) this.#stored.set("step", -1);
    shim.onAccepted((command, result) => this.#onAccepted(command, result));
    this.draw();
  }

  /** The number of steps that are done, or -1 before the tour starts. */
  get #progress() {
    return this.#stored.get("step") ?? -1;
  }

  /** Call it whenever a token has moved. */
  draw() {
    const { tour } = strings;
    const progress = this.#progress;
    const step = STEPS[progress];
    const ticks = tour.steps.map(
      (
        { name },
        index,
      ) => html`<li class=${index < progress ? "done" : ""} aria-current=${index === progress ? "step" : nothing}>
        <b>${index < progress ? html`${icon("acted")}<span class="ez-visually-hidden">${tour.done}</span>` : index + 1}</b>${name}</li>`,
    );
    const text = step ? tour.steps[progress].text : progress < 0 ? tour.intro : tour.finished;
    const button = step
      ? html`<button type="button" @click=${() => this.#skip(progress)}>${tour.skip}</button>`
      : html`<button type="button" class="ez-primary" @click=${() => this.#start()}>${progress < 0 ? tour.start : tour.again}</button>`;
    render(html`<ol>${ticks}</ol><div class="ez"><p role="status">${text}</p>${button}</div>`, this.#element);
    const spotOf = (/** @type {string | Point} */ place) =>
      typeof place === "string" ? this.#board.pieces.get(place)?.at : place;
    this.#board.showArrow(step && spotOf(step.from), step && spotOf(step.to));
  }

  /** Switches zones on, and puts the tokens back if they have been played with. */
  async #start() {
    await this.#send({ do: "settings", values: { ...SETTINGS, interrupts: false } });
    const moved = [...this.#board.pieces.values()].filter(({ id, at }) => String(at) !== String(START[id]));
    if (moved.length) await this.#send({ do: "end_fight" });
    for (const { id } of moved) await this.#send(freeDrop(id, START[id]));
    if (this.#shim.menuTitles().length) this.#goTo(0);
  }

  /** @param {number} progress */
  async #skip(progress) {
    this.#goTo(progress + 1);
    for (const command of STEPS[progress].whenSkipped ?? []) await this.#send(command);
  }

  /** @param {number} progress */
  #goTo(progress) {
    const usesInterrupts = (/** @type {number} */ index) => Boolean(STEPS[index]?.usesInterrupts);
    const interrupts = usesInterrupts(progress);
    if (interrupts !== usesInterrupts(this.#progress)) this.#send({ do: "settings", values: { interrupts } });
    this.#stored.set("step", progress);
    this.draw();
  }

  /** @param {Command} command */
  #send(command) {
    return this.#shim.activate({ label: "", command });
  }

  /** @param {Command} command @param {AnyResult} result */
  #onAccepted(command, result) {
    if (command.do === "notice") this.#noticesGiven.add(command.token);
    const hasGivenNotice = "token" in command && this.#noticesGiven.has(String(command.token));
    if (STEPS[this.#progress]?.isDone(command, result, hasGivenNotice)) this.#goTo(this.#progress + 1);
  }
}
