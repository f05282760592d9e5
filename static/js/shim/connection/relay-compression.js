// Reads what the engine has compressed for a relayed player. engine/relay_compression.py describes the format.

const MARK = 0;

/**
 * Returns the text of a message, whether it is compressed or not.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} dictionary from the engine's reply to `hello`
 */
export async function readMessage(bytes, dictionary) {
  if (bytes[0] !== MARK) return new TextDecoder().decode(bytes);
  // A browser's decompressor takes no dictionary, so it is given the dictionary first, as a block that is not compressed.
  const start = new TextEncoder().encode(dictionary);
  const { length } = start;
  const header = Uint8Array.of(0, length, length >> 8, ~length, ~length >> 8);
  const stream = new Blob([header, start, bytes.slice(1)]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new TextDecoder().decode((await new Response(stream).arrayBuffer()).slice(length));
}
