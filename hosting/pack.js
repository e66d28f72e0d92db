// Runs pack.py inside Pyodide. bundles.py calls it in one of two ways:
//
//     node pack.js library FOLDER TARGET
//     node pack.js engine FOLDER TARGET ROUTES

import { basename, dirname } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const [kind, folder, target, ...others] = process.argv.slice(2);
// Without the columns of each instruction, which only tracebacks use, bytecode is much smaller.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/folder", folder);
python.mountNodeFS("/target", dirname(target));
python.mountNodeFS("/hosting", dirname(fileURLToPath(import.meta.url)));
python.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path += ["/hosting", "/folder"]
`);
python.pyimport("pack")[`pack_${kind}`](`/target/${basename(target)}`, ...others);
