// The player's end of a sealed channel. plugin/engagement_zones/server/sealing.py is the other.
const CURVE = { name: "ECDH", namedCurve: "P-256" };
const NONCE_BYTES = 12;

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (char) => char.charCodeAt(0));

/** @param {Uint8Array} bytes */
export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/**
 * @param {string} sidecarKey
 * @param {(ownKey: string) => Promise<string>} exchange sends our public key and brings back the sidecar's salt
 */
export async function agree(sidecarKey, exchange) {
  const { subtle } = crypto;
  const own = await subtle.generateKey(CURVE, false, ["deriveBits"]);
  const theirs = await subtle.importKey("raw", fromBase64(sidecarKey), CURVE, false, []);
  const salt = fromBase64(await exchange(toBase64(new Uint8Array(await subtle.exportKey("raw", own.publicKey)))));
  const shared = await subtle.deriveBits({ name: "ECDH", public: theirs }, own.privateKey, 256);
  const key = await subtle.deriveKey(
    { name: "HKDF", hash: "SHA-256", salt, info: utf8("engagement-zones") },
    await subtle.importKey("raw", shared, "HKDF", false, ["deriveKey"]),
    { name: "AES-GCM", length: 256 },
    false,
    ["encrypt", "decrypt"],
  );
  return {
    /** @param {object} content */
    async seal(content) {
      const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
      const cipher = { name: "AES-GCM", iv, additionalData: utf8("up") };
      const sealed = await subtle.encrypt(cipher, key, utf8(JSON.stringify(content)));
      // Twelve bytes need no padding, so the two texts join into one.
      return toBase64(iv) + toBase64(new Uint8Array(sealed));
    },
    /** Rejects whatever the sidecar did not seal for this channel. @param {string} sealed */
    async unseal(sealed) {
      const bytes = fromBase64(sealed);
      const cipher = { name: "AES-GCM", iv: bytes.slice(0, NONCE_BYTES), additionalData: utf8("down") };
      return JSON.parse(new TextDecoder().decode(await subtle.decrypt(cipher, key, bytes.slice(NONCE_BYTES))));
    },
  };
}
