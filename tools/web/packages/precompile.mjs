// Replaces the modules that judging imports by their bytecode, which only this Python can write.
// The page then starts sooner.

import { loadPyodide } from "pyodide";

const python = await loadPyodide();
for (const name of ["out/numpy.zip", "checker.zip"]) {
  python.unpackArchive(Deno.readFileSync(name), "zip");
}
const compiled = python.runPython(`
import importlib.util, io, marshal, os, sys, zipfile
import in_page, numpy.ma, numpy.random

FILES = [getattr(module, "__file__", None) or "" for module in sys.modules.values()]
USED = {file.removeprefix(os.getcwd() + "/").split(".zip/")[-1] for file in FILES}
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # no source to check

def compiled(archive):
    written = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive.to_bytes())) as old:
        with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as new:
            for name in old.namelist():
                content = old.read(name)
                if name in USED and name.endswith(".py"):
                    code = compile(content, name, "exec", dont_inherit=True)
                    name, content = name + "c", HEADER + marshal.dumps(code)
                new.writestr(name, content)
    return written.getvalue()

compiled
`);
for (const name of ["out/numpy.zip", "out/python_stdlib.zip"]) {
  Deno.writeFileSync(name, compiled(Deno.readFileSync(name)).toJs());
}
