"""What an install gives, in either build."""

import inspect
import re
import subprocess
import sys
from functools import cached_property
from importlib import import_module
from pathlib import Path

import pytest
from support.manual import ROOT

import partialjson as pj

PACKAGES = ["partialjson", *(f"partialjson.{name}" for name in ("langchain", "testing"))]
SDKS = set("anthropic boto3 cohere google.genai mistralai ollama openai".split())


def public_objects():
    """Each exported class and function, and the methods and properties that we gave the classes."""
    for package in map(import_module, PACKAGES):
        for name in package.__all__:
            value = getattr(package, name)
            if inspect.isclass(value) or inspect.isroutine(value):
                yield f"{package.__name__}.{name}", value
            if inspect.isclass(value):
                yield from members(f"{package.__name__}.{name}", value)


def members(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("partialjson")]
    theirs = [base for base in cls.__mro__ if base not in ours]
    for member in dir(cls):
        # An override of another library's method is described there.
        if not member.startswith("_") and not any(hasattr(base, member) for base in theirs):
            owner = next(base for base in ours if member in vars(base))
            if is_method_or_property(owner, member):
                yield f"{name}.{member}", getattr(cls, member)


def is_method_or_property(cls, member):
    value = vars(cls)[member]
    if inspect.isgetsetdescriptor(value):  # compiled, a property and a plain attribute look alike
        return member not in cls.__mypyc_attrs__
    return inspect.isroutine(value) or isinstance(value, (property, cached_property))


PUBLIC = dict(public_objects())


def test_every_public_name_has_a_docstring():
    assert [name for name, value in PUBLIC.items() if not (value.__doc__ or "").strip()] == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Parser", "incremental parser"),
        ("Parser.feed", "next chunk"),
        ("Parser.value", "snapshot"),
        ("loads", "document"),
        ("Start", "opened"),
    ],
)
def test_a_docstring_belongs_to_its_name(name, words):
    assert words in PUBLIC[f"partialjson.{name}"].__doc__


def test_help_keeps_the_signature():
    assert list(inspect.signature(pj.Parser.feed).parameters) == ["self", "chunk"]


def test_no_module_loads_a_providers_sdk():
    code = """if True:
        import importlib, pkgutil, sys, partialjson
        for module in pkgutil.walk_packages(partialjson.__path__, "partialjson."):
            # The middleware needs all of `langchain`, which is no dependency of ours.
            if "._native" not in module.name and not module.name.endswith(".middleware"):
                importlib.import_module(module.name)
        print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=sys.prefix)
    assert "partialjson.providers.intake" in loaded.split()
    assert not SDKS & set(loaded.split())


def test_nothing_says_to_install_the_unrelated_package_of_the_same_name():
    files = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/**/*.md")]
    files += Path(pj.__path__[0]).rglob("*.py")
    command = r"""(pip install|uv add|poetry add)( -\S+)* ["']?partialjson(?!(\[\S*\])? ?@)"""
    assert [file.name for file in files if re.search(command, file.read_text("utf-8"))] == []
