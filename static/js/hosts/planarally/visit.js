/** @import { Native, Seams } from "./seams.js" */
/** @import { Wire } from "./wire.js" */
import { watch } from "vue";
import { afterPause, safely } from "../../shim/safely.js";
import { TAG } from "./channels.js";

// The mod may start halfway through a load and miss its end, so a board counts as whole once no more of it comes.
const QUIET_MS = 300;

/**
 * Tells when a location of a campaign with this mod is wholly loaded, and when it is left. The host has no event for
 * leaving, and often skips the one for arriving.
 * @param {Seams} seams @param {Wire} wire @param {() => unknown} arrived @param {() => unknown} left
 * @returns {() => void} says that the host has loaded the mod for the campaign that is open
 */
export function watchVisits(seams, wire, arrived, left) {
  const game = seams.state.game.reactive;
  let [isLinked, isLoading, isHere] = [true, false, false];
  const isReady = () => isLinked && !isLoading && game.boardInitialized && game.isConnected;

  const arriveSoon = afterPause(QUIET_MS, () => {
    if (isHere || !isReady()) return;
    isHere = true;
    // Any message will do for the wire to find the socket.
    seams.systems.client.sendViewportInfo();
    setTimeout(safely(() => isHere && arrived()));
  });
  const check = safely(() => {
    if (isReady()) return arriveSoon();
    if (!isHere) return;
    isHere = false;
    left();
  });

  wire.onHeard((event, data) => {
    if (event === "Room.Info.Set") isLinked = data.mods.some((/** @type {Native} */ mod) => mod.tag === TAG);
    else if (event === "CLEAR" || event === "PARTIAL-CLEAR") isLoading = true;
    else if (event === "Location.Loaded") isLoading = false;
    else if (event !== "Board.Floor.Set") return;
    check();
  });
  // At once, so that nothing is reported of a board that is being cleared.
  watch(() => game.boardInitialized && game.isConnected, check, { flush: "sync" });
  return () => {
    isLinked = true;
    check();
  };
}
