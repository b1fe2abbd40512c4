// Runs gather.py under Pyodide: node gather.mjs PYODIDE LIBRARIES GAME DATA OUT
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [home, libraries, game, data, out] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`));
const env = {
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONHASHSEED: "0", // so that the same sources give the same files
  PYTHONNODEBUGRANGES: "1",
  MONOPOLY_PANEL_DATA: "/data",
};
globalThis.XMLHttpRequest = class {}; // Panel imports it, and the game never uses it

async function run(code, folders, options = {}) {
  const pyodide = await loadPyodide({ env, ...options });
  for (const [name, folder] of Object.entries(folders)) pyodide.mountNodeFS(`/${name}`, folder);
  await pyodide.runPythonAsync(`import sys; sys.path += ["/game", "/libraries"]\n${code}`);
}

try {
  const gather = readFileSync(new URL("gather.py", import.meta.url), "utf8");
  await run(`${gather}\nawait gather()`, { libraries, game, data, out });
  // Again, with only what was gathered. Nobody should publish a site that cannot start.
  const gathered = { libraries: `${out}/libraries`, game: `${out}/game`, data };
  await run("from monopoly_panel.site.rehearsal import rehearse\nawait rehearse()", gathered, { stdLibURL: `${out}/python_stdlib.zip` });
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
process.exit(0); // the rehearsals have left their timers
