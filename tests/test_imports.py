"""No module depends on itself, however late or lazily it imports."""

import ast
import graphlib
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "partialjson"


def module_name(file):
    return ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


def imports(source, modules):
    """Those of ``modules`` that the source imports anywhere: in functions and for types too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in modules)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "a relative import would go unseen"
            if node.module in modules:
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                yield from (name if name in modules else node.module for name in names)


def circle(sources):
    """The modules on a circle of imports, or None."""
    graph = {name: set(imports(source, sources)) for name, source in sources.items()}
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1][::-1]
    return None


def test_the_package_has_no_circle():
    sources = {module_name(file): file.read_text("utf-8") for file in PACKAGE.rglob("*.py")}
    assert "partialjson.core.builder" in sources
    assert circle(sources) is None


@pytest.mark.parametrize(
    "back",
    [
        "import p.a",
        "from p import a",
        "def f():\n from p.a import x",
        "if TYPE_CHECKING:\n from p.a import X",
    ],
)
def test_a_circle_is_seen(back):
    assert set(circle({"p": "", "p.a": "from p.b import y", "p.b": back})) == {"p.a", "p.b"}
