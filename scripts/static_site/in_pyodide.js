// `node in_pyodide.js SCRIPT NAME=FOLDER…` runs a Python script in Pyodide, with each folder at /NAME.
import { readFileSync } from "node:fs";
import { argv, exit } from "node:process";
import { loadPyodide } from "pyodide";

const [script, ...mounts] = argv.slice(2);
const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" } });
for (const mount of mounts) python.mountNodeFS(`/${mount.split("=")[0]}`, mount.slice(mount.indexOf("=") + 1));
try {
  python.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  // Node would first print the line that threw, which is all of Pyodide.
  console.error(error.message);
  exit(1);
}
