// Runs a lecturer's cells in the page's own Python, under Node. It is not part of the site.
//
// Usage: node rehearse.mjs PYODIDE_FOLDER VENDOR_FOLDER, in a folder that holds library.zip,
// cells.json and beside/. It prints a line of JSON for each thing that cells/rehearsal.py tries.
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, vendor] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: folder + sep, stdin: () => null, stdout: () => {} });
pyodide.mountNodeFS("/here", process.cwd());
pyodide.mountNodeFS("/vendor", vendor);
pyodide.globals.set("tell", (line) => console.log(line));
pyodide.runPython(`
import io, shutil, site
from compression import zstd
from pathlib import Path
from zipfile import ZipFile

packages = site.getsitepackages()[0]
ZipFile(io.BytesIO(zstd.decompress(Path("/vendor/numpy.zip.zst").read_bytes()))).extractall(packages)
with ZipFile("/vendor/rest.zip") as rest:
    rest.extractall(packages, [name for name in rest.namelist() if name.startswith("numpy/")])
ZipFile("/here/library.zip").extractall(packages)
shutil.copytree("/here/beside", ".", dirs_exist_ok=True)

from drift_and_regret.cells.rehearsal import rehearse
rehearse(Path("/here/cells.json").read_text("utf-8"), tell)
`);
