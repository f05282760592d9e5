// Bytes as text, for keys, encrypted messages and uploaded files.

/**
 * Encodes bytes as Base64.
 * @param {Uint8Array} bytes
 */
export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * Decodes Base64. Throws if the text is not Base64.
 * @param {string} text
 */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
}
