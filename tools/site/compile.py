"""Runs in Pyodide, from `compile.mjs`: copies the ZIP `/source` to `/compiled`, with bytecode for its modules."""

import importlib.util
import marshal
import warnings
import zipfile

NEVER_CHECKED = (1).to_bytes(4, "little") + bytes(8)
"""The rest of the header of bytecode that has no source beside it."""

READS_ITS_DOCSTRINGS = ("_pyodide/", "pyodide/")

warnings.simplefilter("ignore")
with zipfile.ZipFile("/source") as source, zipfile.ZipFile("/compiled", "w") as target:
    for name in source.namelist():
        content = source.read(name)
        if name.endswith(".py"):
            optimize = 0 if name.startswith(READS_ITS_DOCSTRINGS) else 2
            code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
            name, content = f"{name}c", importlib.util.MAGIC_NUMBER + NEVER_CHECKED + marshal.dumps(code)
        target.writestr(name, content)
