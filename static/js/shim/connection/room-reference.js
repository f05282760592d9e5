// Checks on room references, which any peer may have written.

/**
 * Whether a value has the keys that every room reference has.
 * @param {unknown} value
 */
export function isRoomReference(value) {
  const { room, key, made } = Object(value);
  return typeof room === "string" && typeof key === "string" && Number.isFinite(made);
}

/**
 * Returns the address if other users may be sent to it. That takes https: any other is somebody's own machine.
 * @param {unknown} address
 */
export function asSharedAddress(address) {
  const isShared = typeof address === "string" && /^https:\/\/\S+$/.test(address) && URL.canParse(address);
  return isShared ? address : undefined;
}
