// Bundles static/ into the Python package, which then needs no Node.
import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

const assets = "plugin/engagement_zones/server/assets";

rmSync(assets, { recursive: true, force: true });
await build({
  entryPoints: {
    shim: "static/js/hosts/udonarium/script-tag.js",
    practice: "static/js/hosts/practice/main.js",
    "extension/page": "static/js/extension/page.js",
    "extension/bridge": "static/js/extension/bridge.js",
    "extension/worker": "static/js/extension/worker.js",
    "extension/popup": "static/js/extension/popup.js",
  },
  outdir: assets,
  bundle: true,
  minify: true,
  target: "chrome120",
  loader: { ".css": "text" },
  logLevel: "warning",
});
cpSync("static/practice.html", `${assets}/practice.html`);
cpSync("static/extension", `${assets}/extension`, { recursive: true });
cpSync("manifest.json", `${assets}/extension/manifest.json`);
