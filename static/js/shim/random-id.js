// Random ids for secrets, commands, channels and pages.

/** Returns 32 unguessable hex digits. Unlike `crypto.randomUUID`, it also works on plain http. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
