// Runs pack.py inside Pyodide. bundles.py calls it as: node pack.js engine|library FOLDER TARGET

import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import process from "node:process";
import { loadPyodide } from "pyodide";

const [kind, folder, target] = process.argv.slice(2);
const python = await loadPyodide();
python.mountNodeFS("/folder", folder);
python.mountNodeFS("/target", dirname(target));
python.runPython(readFileSync(new URL("pack.py", import.meta.url), "utf8"));
python.globals.get(`pack_${kind}`)(`/target/${basename(target)}`);
