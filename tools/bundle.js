// Bundles static/ into the Python package, which then needs no Node.
import { mkdirSync, writeFileSync } from "node:fs";
// On Windows, many versions of Node crash in the synchronous forms of these if a path has Japanese in it.
import { cp, rm } from "node:fs/promises";
import { dirname } from "node:path";
import * as esbuild from "esbuild";
import { minify } from "terser";
import { bundleEngine } from "./bundle-engine.js";
import { bundleInvitation } from "./bundle-invitation.js";
import { licenseFiles } from "./licenses.js";

const assets = "plugin/engagement_zones/server/assets";
/** Makes an imported style sheet a string, bundled and minified. */
const cssAsText = {
  name: "css-as-text",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await esbuild.build({ entryPoints: [path], bundle: true, minify: true, write: false });
      return { contents: outputFiles[0].text, loader: "text" };
    });
  },
};
/** Leaves out the transports of Socket.IO that are never used, which its client imports regardless of its options. */
const webSocketOnly = {
  name: "web-socket-only",
  setup({ onLoad }) {
    onLoad({ filter: /engine\.io-client.+(polling-xhr|webtransport)\.js$/ }, () => ({
      contents: "export const XHR = undefined, WT = undefined;",
    }));
  },
};
const common = {
  outdir: assets,
  bundle: true,
  minify: true,
  target: "chrome120",
  plugins: [cssAsText, webSocketOnly],
  logLevel: "warning",
  write: false,
};
const metafiles = [];

/** Runs esbuild, and records what went into the bundles, so that their licences are written too. */
async function build(options) {
  const result = await esbuild.build({ ...options, metafile: true });
  metafiles.push(result.metafile);
  return result;
}

/** Bundles the shim that a site sends to every visitor. Terser takes seconds, and saves 3% more after gzip. */
async function bundleShim() {
  const { outputFiles } = await build({ ...common, entryPoints: { shim: "static/js/hosts/udonarium/script-tag.js" } });
  // Escaped, because the page that includes the script decides its encoding.
  const { code } = await minify(outputFiles[0].text, { ecma: 2022, format: { ascii_only: true } });
  return { path: outputFiles[0].path, contents: code };
}

const shim = await bundleShim();
const scripts = await build({
  ...common,
  entryPoints: {
    practice: "static/js/hosts/practice/main.js",
    "extension/page": "static/js/extension/page.js",
    "extension/bridge": "static/js/extension/bridge.js",
    "extension/worker": "static/js/extension/worker.js",
    "extension/popup": "static/js/extension/popup.js",
    "extension/offscreen": "static/js/extension/offscreen.js",
    "extension/practice": "static/js/extension/practice.js",
    "extension/rooms": "static/js/extension/rooms.js",
    "extension/welcome": "static/js/extension/welcome.js",
  },
});
const modules = await build({
  ...common,
  entryPoints: {
    "planarally/index": "static/js/hosts/planarally/mod.js",
    "extension/engine/main": "static/js/engine/main.js",
  },
  format: "esm",
  external: ["vue", "./sidecar-address.js"],
});
const engineFiles = Object.entries(await bundleEngine()).map(([name, contents]) => ({
  path: `${assets}/extension/engine/${name}`,
  contents,
}));

/** Bundles a script that players may run in any browser. */
async function bundleForPlayers(entryPoint, define) {
  const target = [common.target, "firefox128", "safari16.4"];
  const { outputFiles } = await build({ ...common, entryPoints: [entryPoint], target, define });
  return outputFiles[0].text;
}
const playerFiles = Object.entries(await bundleInvitation(bundleForPlayers)).flatMap(([name, contents]) =>
  [assets, `${assets}/extension`].map((folder) => ({ path: `${folder}/${name}`, contents })),
);
// Each of these folders is also distributed by itself.
const licenses = [assets, `${assets}/extension`, `${assets}/planarally`].flatMap((folder) =>
  licenseFiles(folder, metafiles),
);

// The old bundles are removed only now, so that a failed build leaves them in place.
await rm(assets, { recursive: true, force: true });
const files = [shim, ...scripts.outputFiles, ...modules.outputFiles, ...engineFiles, ...playerFiles, ...licenses];
for (const { path, contents } of files) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}
await cp("static/planarally", `${assets}/planarally`, { recursive: true });
await cp("static/practice.html", `${assets}/practice.html`);
await cp("static/practice.html", `${assets}/extension/practice.html`);
await cp("static/extension", `${assets}/extension`, { recursive: true });
await cp("manifest.json", `${assets}/extension/manifest.json`);
