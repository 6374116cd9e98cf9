"""Compiles the hot modules with mypyc. PARTIALJSON_PURE=1 leaves them as Python."""

import ast
import os
import re
import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

# These spend their time in other libraries, or in the modules that are compiled.
COLD_FOLDERS = {"cli", "langchain", "testing"}
# Any other module is compiled, unless its docstring has these words, followed by the reason.
OPT_OUT = "Not compiled:"
# In an editable install, a stale library would hide edits to the source.
COMMANDS_THAT_SKIP = {"editable_wheel", "sdist", "egg_info", "dist_info"}

# In mypyc's C: a type, or a table of the methods, properties or functions of a type or module.
C_TABLE = re.compile(
    r"(?ms)^static Py(?:TypeObject|MethodDef|GetSetDef) (?:CPyType_)?(?P<owner>\w+?)"
    r"(?:_template_|(?:module)?_methods\[\]|_getseters\[\]) = \{$.*?^\};"
)
# In that: a member's or the type's own docstring, which is NULL or holds only a signature.
C_DOCSTRING = re.compile(
    r'(?P<before>\{"(?P<member>\w+)",[^"{}]*?|\.tp_doc = )'
    r'(?:PyDoc_STR\((?:(?P<signature>".*")|NULL)\)|NULL(?=, NULL\}))'
)


class AllOrNothing(build_ext):
    """With no working C compiler, the same source runs uncompiled."""

    def build_extension(self, extension):
        # A warning must not cost the user the quick build.
        flags = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
        if self.compiler.compiler_type == "unix":
            # Otherwise each function is exported, and an exported one is never inlined.
            flags += ["-fvisibility=hidden", *(["-fno-plt"] if sys.platform == "linux" else [])]
            # Lets gcc make one copy of a loop over characters for each width of string.
            flags += ["--param=max-unswitch-insns=200"]
        extension.extra_compile_args = flags
        # A user's CFLAGS replace Python's own, which would turn on the asserts in its headers.
        extension.define_macros = [*extension.define_macros, ("NDEBUG", None)]
        super().build_extension(extension)

    def run(self):
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            self.warn(f"installing partialjson uncompiled: {error}")
            for library in self.get_outputs():
                Path(library).unlink(missing_ok=True)
            self.extensions = []


def hot_modules():
    """The file and the syntax tree of each."""
    for file in sorted(Path("partialjson").rglob("*.py")):
        if file.parts[1] not in COLD_FOLDERS and not file.name.startswith("__"):
            tree = ast.parse(file.read_bytes())
            if OPT_OUT not in " ".join((ast.get_docstring(tree) or "").split()):
                yield file, tree


def definitions(scope):
    return [node for node in scope.body if isinstance(node, (ast.ClassDef, ast.FunctionDef))]


def docstrings(modules):
    """By the C name of the module or class, and the member's name (None for its own)."""
    found = {}
    for file, tree in modules.items():
        parts = file.with_suffix("").parts
        # mypyc names a module by as many of its last parts as tell it from the others.
        for module in ("___".join(parts[start:]) for start in range(len(parts))):
            for node in definitions(tree):
                owner = f"{module}___{node.name}"
                places = [((module, node.name), node), ((owner, None), node)]
                places += [((owner, member.name), member) for member in definitions(node)]
                found |= {key: text for key, each in places if (text := ast.get_docstring(each))}
    return found


def restore_docstrings(c_file, texts):
    """mypyc drops them, and a compiled method's `__doc__` cannot be set later."""

    def in_table(table):
        def restore(slot):
            text = texts.get((table["owner"], slot["member"]))
            if text is None:
                return slot[0]
            escaped = "".join(f"\\{byte:03o}" for byte in text.encode())
            return f'{slot["before"]}PyDoc_STR({slot["signature"] or ""}"{escaped}")'

        return C_DOCSTRING.sub(restore, table[0])

    c_file.write_text(C_TABLE.sub(in_table, c_file.read_text("utf-8")), "utf-8")


def extensions():
    if os.environ.get("PARTIALJSON_PURE") or COMMANDS_THAT_SKIP & set(sys.argv):
        return []
    modules = dict(hot_modules())
    # The build has none of the run-time dependencies, so their types are unknown here.
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    library, *shims = mypycify(
        [*flags, *map(str, modules)], group_name="partialjson._native", debug_level="0"
    )
    for source in library.sources:
        restore_docstrings(Path(source), docstrings(modules))
    return [library, *shims]


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
