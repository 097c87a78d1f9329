// node render.mjs SITE TEMPLATE TARGET: runs `render.py` on the site's own Python.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

// Node would print a whole minified library as the line that failed.
process.on("uncaughtException", (error) => {
  console.error(error.message ?? error);
  process.exit(1);
});

const [site, template, target] = process.argv.slice(2);
const load = (path) => import(pathToFileURL(join(site, path)));
const { loadPyodide } = await load("pyodide/pyodide.mjs");
const { startPython } = await load("shell/python.js");

const read = async (path) => new Uint8Array(readFileSync(join(site, path))).buffer;
const pyodide = await startPython(loadPyodide, join(site, "pyodide"), read);
pyodide.FS.writeFile("/index.html", readFileSync(template));
pyodide.runPython(readFileSync(new URL("render.py", import.meta.url), "utf-8"));
writeFileSync(target, pyodide.FS.readFile("/rendered"));
