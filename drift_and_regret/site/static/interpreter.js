// Starts Pyodide with numpy. It runs in a worker.
import { download, downloadNow, run } from "./download.js";

// What few pages import is left out of the first download, and fetched on first use.
const SET_UP = `
import io, os, site, sys
from compression import zstd
from importlib.machinery import PathFinder
from zipfile import ZipFile
from _deferred import NAMES

ZipFile(io.BytesIO(zstd.decompress(numpy.to_bytes()))).extractall(site.getsitepackages()[0])
ARCHIVES = dict.fromkeys(NAMES, "../vendor/rest.zip")
ARCHIVES |= dict.fromkeys(["bs4", "soupsieve", "typing_extensions"], "bs4.zip")
ARCHIVES["pylatexenc"] = "pylatexenc.zip"

class Deferred:
    def find_spec(name, path=None, target=None):
        if archive := ARCHIVES.get(name):
            folder = "/lib/" + os.path.basename(archive).removesuffix(".zip")
            if not os.path.exists(folder):
                ZipFile(io.BytesIO(fetch(archive).to_bytes())).extractall(folder)
            return PathFinder.find_spec(name, [os.path.join(folder, *name.split(".")[:-1])])

sys.meta_path.append(Deferred)
`;

// `fail` hears of a later download that fails, since Python code may swallow a failed import.
export async function startPython(fail) {
  const names = ["pyodide.mjs.gzip", "pyodide.asm.mjs.gzip", "pyodide.asm.wasm.gzip", "python_stdlib.zip.gzip", "lock.json"];
  const files = names.map((name) => download(`../vendor/pyodide/${name}`));
  const [loader, glue, wasm, library, lock] = files;
  const numpy = download("../vendor/numpy.zip.zst");
  const compiled = wasm.then(WebAssembly.compile);
  const [{ loadPyodide }, { default: createPyodideModule }, module] = await Promise.all([
    loader.then(run), glue.then(run), compiled, library, lock,
    Promise.race([numpy, compiled]), // so that its failure is heard at once
  ]);

  // Pyodide has no way to be handed these two, and waits for ever if it cannot fetch them.
  const [ownFetch, ownInstantiate] = [fetch, WebAssembly.instantiateStreaming];
  self.fetch = async (address) => new Response(String(address).endsWith(".zip") ? await library : "");
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports).catch(fail),
  });
  const indexURL = new URL("../vendor/pyodide/", import.meta.url).href;
  const pyodide = await loadPyodide({
    indexURL,
    createPyodideModule,
    packageBaseUrl: indexURL,
    lockFileContents: new TextDecoder().decode(await lock),
    stdin: () => null,
    stdout: () => {},
  });
  [self.fetch, WebAssembly.instantiateStreaming] = [ownFetch, ownInstantiate];

  function fetchNow(name) {
    try {
      return downloadNow(name);
    } catch (error) {
      fail(error);
      throw error;
    }
  }
  const globals = pyodide.toPy({});
  globals.set("numpy", await numpy);
  globals.set("fetch", fetchNow);
  pyodide.runPython(SET_UP, { globals });
  globals.delete("numpy");
  return pyodide;
}
