import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { relative, sep } from "node:path";
import { build } from "esbuild";
import { marked } from "marked";
import { DIRECT_IMPORTS } from "./direct-imports.js";

const FOLDER = "lib/web";
const EXAMPLES = "docs/examples";

/**
 * Bundles the page into a module of texts, by path, which the web function inlines. Whatever an `import()` names
 * becomes a file of its own under `page/`.
 * @returns {Promise<void>}
 */
export async function buildPage() {
  const { outputFiles } = await build({
    entryPoints: [
      { in: `${FOLDER}/index.tsx`, out: "page" },
      { in: `${FOLDER}/index.html`, out: "index" },
      { in: `${FOLDER}/icon.svg`, out: "icon" },
      { in: `${FOLDER}/report-frame.html`, out: "report-frame" },
      { in: `${FOLDER}/tasks.worker.ts`, out: "page/tasks.worker" },
    ],
    outdir: FOLDER,
    chunkNames: "page/[name]-[hash]",
    write: false,
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2023",
    loader: { ".html": "copy", ".svg": "copy" },
    plugins: [fromDocs, DIRECT_IMPORTS],
  });
  const assets = outputFiles
    .map(({ path, text }) => ({ path: relative(FOLDER, path).replaceAll(sep, "/"), body: text }))
    // page.css has every view's styles already.
    .filter(({ path }) => !/^page\/.*\.css$/.test(path))
    .map(({ path, body }) => [
      path,
      { body, etag: `"${createHash("sha256").update(body).digest("hex").slice(0, 16)}"` },
    ]);
  const source = `export const ASSETS = ${JSON.stringify(Object.fromEntries(assets))};\n`;
  writeFileSync("functions/web/assets.generated.ts", source);
}

/** What the page takes from the manual, as lib/web/modules.d.ts describes it. @type {Record<string, () => object>} */
const MODULES = {
  "virtual:examples"() {
    const names = readdirSync(EXAMPLES).filter((name) => /^\w.*\.txt$/.test(name));
    return Object.fromEntries(names.sort().map((name) => [name, readFileSync(`${EXAMPLES}/${name}`, "utf8")]));
  },
  "virtual:format"() {
    const sections = readFileSync("docs/config.md", "utf8").split(/^(?=## )/m);
    const wanted = sections.filter((section) => /^## (Format|Options)/.test(section));
    // The manual's other pages are not served, so a link keeps only its words.
    return { markup: marked.parse(wanted.join("").replace(/\[(.+?)\]\(.+?\)/g, "$1")) };
  },
};

/** @type {import("esbuild").Plugin} */
const fromDocs = {
  name: "docs",
  setup(bundler) {
    bundler.onResolve({ filter: /^virtual:/ }, ({ path }) => ({ path, namespace: "docs" }));
    bundler.onLoad({ filter: /./, namespace: "docs" }, ({ path }) => ({
      contents: JSON.stringify(MODULES[path]?.()),
      loader: "json",
    }));
  },
};
