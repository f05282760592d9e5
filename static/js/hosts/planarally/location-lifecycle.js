// Detects when this page has fully loaded a location of a campaign with this mod, and when it leaves. The host has no
// event for leaving, and often skips the one for entering.
/** @import { HostSocket } from "./host-socket.js" */
/** @import { HostObject, Internals } from "./internals.js" */
import { watch } from "vue";
import { safely } from "../../shim/errors.js";
import { debounce } from "../../shim/scheduling.js";
import { MOD_TAG } from "./mod-data.js";

// The mod may start halfway through a load and miss its end, so a board counts as loaded once no more of it comes.
const QUIET_MS = 300;

/**
 * Calls `onEnter` and `onLeave` in turn, as the page enters and leaves locations.
 * @param {Internals} internals @param {HostSocket} socket @param {() => unknown} onEnter @param {() => unknown} onLeave
 * @returns {() => void} to be called when the host has loaded the mod for the campaign that is open
 */
export function watchLocation(internals, socket, onEnter, onLeave) {
  const game = internals.state.game.reactive;
  let campaignHasMod = true;
  let isLoading = false;
  let isInLocation = false;
  const isReady = () => campaignHasMod && !isLoading && game.boardInitialized && game.isConnected;

  const enterSoon = debounce(QUIET_MS, () => {
    if (isInLocation || !isReady()) return;
    isInLocation = true;
    // `HostSocket` finds the socket when the host next sends on it, and any message will do.
    internals.systems.client.sendViewportInfo();
    setTimeout(safely(() => (isInLocation ? onEnter() : undefined)));
  });
  const check = safely(() => {
    if (isReady()) {
      enterSoon();
    } else if (isInLocation) {
      isInLocation = false;
      onLeave();
    }
  });

  socket.onIncoming((event, data) => {
    if (event === "Room.Info.Set")
      campaignHasMod = data.mods.some((/** @type {HostObject} */ mod) => mod.tag === MOD_TAG);
    else if (event === "CLEAR" || event === "PARTIAL-CLEAR") isLoading = true;
    else if (event === "Location.Loaded") isLoading = false;
    else if (event !== "Board.Floor.Set") return;
    check();
  });
  // Synchronous, so that nothing is reported of a board that is being cleared.
  watch(() => game.boardInitialized && game.isConnected, check, { flush: "sync" });
  return () => {
    campaignHasMod = true;
    check();
  };
}
