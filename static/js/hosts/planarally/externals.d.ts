// Types of the modules that are imported at run time, and not bundled.

/** The host's own copy, through its import map. */
declare module "vue" {
  export function shallowRef<T>(value: T): { value: T };
  export function watch<T>(read: () => T, changed: (value: T) => void, options?: { flush: "sync" }): () => void;
  export function nextTick(): Promise<void>;
}

/** Written into the mod by `package planarally`. */
declare module "*/sidecar-address.js" {
  export const address: string;
}
