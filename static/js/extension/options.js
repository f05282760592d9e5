// What the user has chosen in the popup: the sidecar's address, and the sites that may use it.
export const DEFAULT_ADDRESS = "http://127.0.0.1:5817/";

/** Returns the address of the user's own sidecar. */
export async function sidecarAddress() {
  const { address } = await chrome.storage.local.get("address");
  return String(address ?? DEFAULT_ADDRESS);
}

/**
 * Turns an address as people type it into a URL that ends in a slash. Returns null if it is not one.
 * @param {string} typed may be full-width, lack the scheme, or be only a port
 */
export function parseAddress(typed) {
  const text = typed.normalize("NFKC").replaceAll("。", ".").replace(/\s/g, "");
  if (!text) return DEFAULT_ADDRESS;
  try {
    const url = new URL(withScheme(text));
    return /^https?:$/.test(url.protocol) ? `${url.origin}${url.pathname.replace(/\/?$/, "/")}` : null;
  } catch {
    return null;
  }
}

/** @param {string} text */
function withScheme(text) {
  if (/^\d+$/.test(text)) return `http://127.0.0.1:${text}`;
  if (text.includes("://")) return text;
  const isLocal = /^(localhost|[\d.]+|\[.*\])(:|\/|$)/i.test(text);
  return isLocal ? `http://${text}` : `https://${text}`;
}

const builtInSites = () => chrome.runtime.getManifest().content_scripts?.[0].matches ?? [];

/**
 * Returns the browser's match pattern for all the pages of a site.
 * @param {string} origin
 */
export function matchPattern(origin) {
  return `${origin}/*`;
}

/**
 * Whether the manifest lists the site.
 * @param {string} origin
 */
export function isBuiltIn(origin) {
  return builtInSites().includes(matchPattern(origin));
}

/**
 * Whether a site's pages may use the sidecar.
 * @param {string} origin
 */
export async function isAllowed(origin) {
  return isBuiltIn(origin) || (/^https?:\/\//.test(origin) && (await addedSites()).includes(matchPattern(origin)));
}

/**
 * Returns the match patterns of the sites that the user has added. Wildcards do not count: a grant for all sites,
 * made in the browser's own settings, would open the sidecar to every one of them.
 */
export async function addedSites() {
  const { origins = [] } = await chrome.permissions.getAll();
  return origins.filter((pattern) => /^https?:\/\/[^*/]+\/\*$/.test(pattern) && !builtInSites().includes(pattern));
}
