// The sidecar's end of a relay channel, written with node:crypto and so independent of the shim's WebCrypto code.
import { createCipheriv, createDecipheriv, createECDH, hkdfSync, randomBytes } from "node:crypto";

export class SidecarCipher {
  #ecdh = createECDH("prime256v1");
  #key;
  publicKey = this.#ecdh.generateKeys("base64");

  /** Derives the channel's key, and returns the salt for the player. */
  open(playerKey) {
    const salt = randomBytes(16);
    const secret = this.#ecdh.computeSecret(playerKey, "base64");
    this.#key = Buffer.from(hkdfSync("sha256", secret, salt, "engagement-zones", 32));
    return salt.toString("base64");
  }

  encrypt(content) {
    const nonce = randomBytes(12);
    const cipher = createCipheriv("aes-256-gcm", this.#key, nonce).setAAD(Buffer.from("down"));
    const body = Buffer.concat([cipher.update(JSON.stringify(content)), cipher.final()]);
    return Buffer.concat([nonce, body, cipher.getAuthTag()]).toString("base64");
  }

  decrypt(text) {
    const bytes = Buffer.from(text, "base64");
    const decipher = createDecipheriv("aes-256-gcm", this.#key, bytes.subarray(0, 12));
    decipher.setAAD(Buffer.from("up")).setAuthTag(bytes.subarray(-16));
    return JSON.parse(Buffer.concat([decipher.update(bytes.subarray(12, -16)), decipher.final()]).toString());
  }
}
