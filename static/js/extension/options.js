// What the user has chosen in the popup: the sidecar's address, and the sites that may use it.
export const DEFAULT_ADDRESS = "http://127.0.0.1:5817/";

export async function sidecarAddress() {
  return String((await chrome.storage.local.get("address")).address ?? DEFAULT_ADDRESS);
}

/**
 * An address as people type it, or null.
 * @param {string} typed
 */
export function readAddress(typed) {
  const text = typed.normalize("NFKC").replaceAll("。", ".").replace(/\s/g, "");
  if (!text) return DEFAULT_ADDRESS;
  const isLocal = /^(localhost|[\d.]+|\[.*\])(:|\/|$)/i.test(text);
  const whole = /^\d+$/.test(text)
    ? `http://127.0.0.1:${text}`
    : text.includes("://")
      ? text
      : `http${isLocal ? "" : "s"}://${text}`;
  try {
    const url = new URL(whole);
    return /^https?:$/.test(url.protocol) ? `${url.origin}${url.pathname.replace(/\/?$/, "/")}` : null;
  } catch {
    return null;
  }
}

const builtIn = () => chrome.runtime.getManifest().content_scripts?.[0].matches ?? [];

/** @param {string} origin */
export const pattern = (origin) => `${origin}/*`;

/** @param {string} origin */
export const isBuiltIn = (origin) => builtIn().includes(pattern(origin));

/** @param {string} origin */
export async function isAllowed(origin) {
  return isBuiltIn(origin) || (/^https?:\/\//.test(origin) && (await addedSites()).includes(pattern(origin)));
}

/** Single sites only: a grant for all sites, made in the browser's own settings, would open the sidecar to any. */
export async function addedSites() {
  const { origins = [] } = await chrome.permissions.getAll();
  return origins.filter((each) => /^https?:\/\/[^*/]+\/\*$/.test(each) && !builtIn().includes(each));
}
