// Runs Python. The first visit imports the game and keeps the memory; later ones begin from that.

const ROOT = "https://files.invalid/";
const WASM = { "Content-Type": "application/wasm" };

async function loadPython(files, { fill, ...options }) {
  // Pyodide fetches its own files, and the page has them already.
  self.fetch = async (address) => {
    const content = files[String(address).slice(ROOT.length)];
    return new Response(content, { status: content ? 200 : 404, headers: WASM });
  };
  const modules = ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(scriptAddress(files[name])));
  const [{ loadPyodide }, { default: create }] = await Promise.all(modules);
  // Kept memory points into NumPy's libraries. Loaded before Python, they are always at one place.
  const dynamicLibraries = Object.keys(files).filter((name) => name.endsWith(".so"));
  const pyodide = await loadPyodide({
    indexURL: ROOT,
    lockFileContents: await files["pyodide-lock.json"].text(),
    env: { MONOPOLY_PANEL_DATA: "/data" },
    async createPyodideModule(settings) {
      const module = await create(Object.assign(settings, { dynamicLibraries }));
      await fill?.(module);
      return module;
    },
    ...options,
  });
  for (const name of Object.keys(files).filter((name) => name.startsWith("/"))) {
    pyodide.FS.mkdirTree(name.slice(0, name.lastIndexOf("/")));
    pyodide.FS.writeFile(name, files[name], { canOwn: true });
  }
  return pyodide;
}

async function importGame(files) {
  // Pyodide would wait for ever.
  for (const name of Object.keys(files).filter((name) => /\.(wasm|so)$/.test(name))) {
    await WebAssembly.compileStreaming(new Response(files[name], { headers: WASM })).catch((error) => {
      throw error instanceof WebAssembly.CompileError ? "tooOld" : error;
    });
  }
  const pyodide = await loadPython(files, { _makeSnapshot: true });
  const { FS } = pyodide;
  const [open, modules] = [FS.open, Object.keys(files).filter((name) => name.endsWith(".pyc")).length];
  let opened = 0;
  FS.open = (path, ...rest) => {
    if (String(path).endsWith(".pyc") && ++opened % 20 === 0) postMessage({ imported: opened / modules });
    return open(path, ...rest);
  };
  pyodide.runPython(`import sys; sys.path += ["/game", "/libraries"]\nfrom monopoly_panel.site import app\napp.prepare()`);
  FS.open = open;
  return pyodide;
}

async function startPython({ packs: [python, ...others], cacheName, snapshotName }) {
  const files = Object.assign({}, ...(await Promise.all([blobsIn(python), ...others.map(bytesIn)])));
  const cache = await self.caches?.open(cacheName).catch(() => null);
  try {
    const memory = await (await cache?.match(snapshotName))?.blob();
    if (memory) return await loadPython(files, await restoring(memory));
  } catch (error) {
    console.warn("The kept memory could not be used.", error);
  }
  const pyodide = await importGame(files);
  try {
    await cache?.put(snapshotName, new Response(memoryOf(pyodide)));
  } catch (error) {
    console.warn("The memory could not be kept, so the next start will be slow too.", error);
  }
  return pyodide;
}

let hear;
onunhandledrejection = ({ reason }) => hear || postMessage({ failed: String(reason) });
onmessage = async ({ data }) => {
  try {
    if (hear) return hear(data);
    const pyodide = await startPython(data);
    pyodide._api.on_fatal = (error) => postMessage({ failed: String(error) });
    hear = pyodide.globals.get("app").start((text) => postMessage(text), data.opening);
  } catch (error) {
    console.error(error);
    postMessage({ failed: String(error) });
  }
};
