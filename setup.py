"""Compiles the hot modules with mypyc. PARTIALJSON_PURE=1 leaves them as Python."""

import os
import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

HOT = ["core/**/*.py", "views/**/*.py", "providers/*.py"]
HOT += ["_loads.py", "_parser.py", "_pipeline.py"]
# The rest of typed/ runs once for each schema, or defines classes that mypyc cannot compile.
TYPED = "copying equality fit frames judge listeners loading node partials places shape views"
HOT += [f"typed/{name}.py" for name in TYPED.split()]
# mypyc cannot subclass `list`, and its exceptions do not pickle.
PLAIN = {"__init__.py", "errors.py", "frozen.py"}
# In an editable install, a stale library would hide edits to the source.
COMMANDS_THAT_SKIP = {"editable_wheel", "sdist", "egg_info", "dist_info"}


class AllOrNothing(build_ext):
    """With no working C compiler, the same source runs uncompiled."""

    def build_extension(self, extension):
        if self.compiler.compiler_type == "unix":
            # Otherwise each function is exported, and an exported one is never inlined.
            flags = ["-fvisibility=hidden", *(["-fno-plt"] if sys.platform == "linux" else [])]
            extension.extra_compile_args = [*extension.extra_compile_args, *flags]
        super().build_extension(extension)

    def run(self):
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            self.warn(f"installing partialjson uncompiled: {error}")
            for library in self.get_outputs():
                Path(library).unlink(missing_ok=True)
            self.extensions = []


def extensions():
    if os.environ.get("PARTIALJSON_PURE") or COMMANDS_THAT_SKIP & set(sys.argv):
        return []
    files = [file for pattern in HOT for file in Path("partialjson").glob(pattern)]
    modules = sorted(str(file) for file in files if file.name not in PLAIN)
    # The build has none of the run-time dependencies, so their types are unknown here.
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    return mypycify([*flags, *modules], group_name="partialjson._native", debug_level="0")


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
