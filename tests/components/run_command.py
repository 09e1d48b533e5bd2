"""Runs a command component on the stock `wasmtime` package, with its default settings and the working directory."""

import os
import re
import sys

from wasmtime import Engine, Store, WasiConfig, WasmtimeError
from wasmtime.component import Component, Linker

engine = Engine()
store = Store(engine)
wasi = WasiConfig()
wasi.argv = sys.argv[1:]
wasi.inherit_stdin()
wasi.inherit_stdout()
wasi.inherit_stderr()
wasi.env = [(name, value) for name, value in os.environ.items() if name != "PWD"]
wasi.preopen_dir(os.getcwd(), "/")
store.set_wasi(wasi)

linker = Linker(engine)
linker.add_wasip2()
instance = linker.instantiate(store, Component.from_file(engine, sys.argv[1]))
# An older version of WASI must find the export too.
interface = instance.get_export_index(store, "wasi:cli/run@0.2.0")
run = instance.get_func(store, instance.get_export_index(store, "run", interface))
try:
    sys.exit(0 if run(store).tag == "ok" else 1)
except WasmtimeError as error:
    # The package reports a component's exit as an error with this text.
    status = re.search(r"Exited with i32 exit status (\d+)", str(error))
    if status is None:
        raise
    sys.exit(int(status[1]))
