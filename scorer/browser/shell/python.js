// Starts Pyodide with the package and its libraries. The build runs this too, to render the first screen.

const PACKAGES = "/lib/python3.14/site-packages";

// These need real files: numpy for its compiled modules, and the package for its catalogues and templates.
const UNPACKED = ["unpacked.zip", "scorer.zip"];

// Undoes `in_planes` of `tools/site/archives.py`.
function fromPlanes(buffer) {
  const [planes, bytes] = [new Uint8Array(buffer), new Uint8Array(buffer.byteLength)];
  for (let plane = 0, from = 0; plane < 4; plane++) for (let to = plane; to < bytes.length; to += 4) bytes[to] = planes[from++];
  return bytes.buffer;
}

// `indexURL` is Pyodide's folder, and `read` gives one of the site's files as an ArrayBuffer.
export async function startPython(loadPyodide, indexURL, read) {
  const [pyodide, zipped, onUse, ...archives] = await Promise.all([
    loadPyodide({ indexURL, env: { PYTHONOPTIMIZE: "2" } }), // As the build has compiled them.
    ...["zipped.zip", "on-use.json", ...UNPACKED].map((name) => read(`python/${name}`)),
    read("python/weights.planes").then(fromPlanes),
  ]);
  performance.mark("Pyodide");
  pyodide.FS.writeFile("/lib/zipped.zip", new Uint8Array(zipped), { canOwn: true });
  pyodide.FS.writeFile("/lib/on-use.json", new Uint8Array(onUse));
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir: PACKAGES });
  performance.mark("unpacking");
  pyodide.runPython(`
    import importlib, sys
    sys.path.append("/lib/zipped.zip")
    importlib.invalidate_caches()
    from scorer.browser import libraries
    libraries.install()
  `);
  performance.mark("numpy");
  return pyodide;
}
