// The player's end of the relay's encryption. The sidecar has the other end.
// ECDH on P-256 with the sidecar's lasting key, then HKDF-SHA-256 with the sidecar's salt, gives an AES-256-GCM key.
import { fromBase64, toBase64 } from "../base64.js";
import { readMessage } from "./relay-compression.js";

const CURVE = { name: "ECDH", namedCurve: "P-256" };
const NONCE_BYTES = 12;

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

// Each direction is authenticated with its own label, so that a message cannot be reflected back to its sender.
const TO_SIDECAR = utf8("up");
const FROM_SIDECAR = utf8("down");

/**
 * @typedef {object} Cipher
 * @property {(content: object) => Promise<string>} encrypt
 * @property {(ciphertext: string, dictionary: string) => Promise<any>} decrypt rejects what the sidecar did not encrypt for this channel
 */

/**
 * Agrees on a key for one channel with the sidecar.
 * @param {string} sidecarKey its public key, in Base64
 * @param {(ownKey: string) => Promise<string>} exchange sends this page's public key, and returns the sidecar's salt
 * @returns {Promise<Cipher>}
 */
export async function negotiateCipher(sidecarKey, exchange) {
  const { subtle } = crypto;
  const ownKeys = await subtle.generateKey(CURVE, false, ["deriveBits"]);
  const theirKey = await subtle.importKey("raw", fromBase64(sidecarKey), CURVE, false, []);
  const ownPublicKey = toBase64(new Uint8Array(await subtle.exportKey("raw", ownKeys.publicKey)));
  const salt = fromBase64(await exchange(ownPublicKey));
  const sharedSecret = await subtle.deriveBits({ name: "ECDH", public: theirKey }, ownKeys.privateKey, 256);
  const key = await subtle.deriveKey(
    { name: "HKDF", hash: "SHA-256", salt, info: utf8("engagement-zones") },
    await subtle.importKey("raw", sharedSecret, "HKDF", false, ["deriveKey"]),
    { name: "AES-GCM", length: 256 },
    false,
    ["encrypt", "decrypt"],
  );
  return {
    async encrypt(content) {
      const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
      const algorithm = { name: "AES-GCM", iv, additionalData: TO_SIDECAR };
      const ciphertext = await subtle.encrypt(algorithm, key, utf8(JSON.stringify(content)));
      // Twelve bytes need no Base64 padding, so the two texts can be joined.
      return toBase64(iv) + toBase64(new Uint8Array(ciphertext));
    },
    async decrypt(ciphertext, dictionary) {
      const bytes = fromBase64(ciphertext);
      const algorithm = { name: "AES-GCM", iv: bytes.slice(0, NONCE_BYTES), additionalData: FROM_SIDECAR };
      const plaintext = await subtle.decrypt(algorithm, key, bytes.slice(NONCE_BYTES));
      return JSON.parse(await readMessage(new Uint8Array(plaintext), dictionary));
    },
  };
}
