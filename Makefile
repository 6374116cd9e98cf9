PYTHON ?= python3
VENV ?= .venv
FUZZ_SECONDS ?= 60
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet
SOURCE := $(shell find partialjson -name '*.py') setup.py pyproject.toml

.PHONY: demo test test-uncompiled coverage fuzz bench accuracy lint clean

demo: $(VENV)/.has-langchain,live $(VENV)/.built
	$(BIN)/partialjson demo

test: $(VENV)/.has-dev $(VENV)/.built
	$(BIN)/pytest -q

test-uncompiled: $(VENV)/.has-dev
	PYTHONPATH=$(CURDIR) $(BIN)/pytest -q

coverage: $(VENV)/.has-dev
	PYTHONPATH=$(CURDIR) $(BIN)/pytest -q --cov=partialjson/core --cov=partialjson/views \
		--cov-branch --cov-report=term-missing:skip-covered --cov-fail-under=98

# Coverage-guided on the uncompiled build; then both builds must agree on the whole corpus.
fuzz: $(VENV)/.has-fuzz $(VENV)/.built
	mkdir -p fuzz/found
	PYTHONPATH=$(CURDIR) $(BIN)/python fuzz/run.py fuzz/corpus -dict=fuzz/tokens.dict \
		-max_len=2000 -len_control=50 -timeout=20 -max_total_time=$(FUZZ_SECONDS) \
		-artifact_prefix=fuzz/found/
	PYTHONPATH=$(CURDIR) $(BIN)/python fuzz/replay.py fuzz/corpus > fuzz/found/uncompiled.txt
	$(BIN)/python fuzz/replay.py fuzz/corpus > fuzz/found/compiled.txt
	diff fuzz/found/uncompiled.txt fuzz/found/compiled.txt

bench: accuracy
	$(BIN)/pytest -q bench --publish

accuracy: $(VENV)/.has-bench $(VENV)/.built
	$(BIN)/python bench/accuracy.py --publish

lint: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

clean:
	rm -rf $(VENV) build dist *.egg-info

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# Installs the dependencies of some extras. The package comes along uncompiled, which is quick.
$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	PARTIALJSON_PURE=1 $(PIP) '.[$*]'
	rm -f $(VENV)/.built
	touch $@

$(VENV)/.built: $(VENV)/.compiled $(wildcard $(VENV)/.has-*)
	$(PIP) --no-deps --force-reinstall $(VENV)/wheel/*.whl
	touch $@

# The wheel is kept, so that installing another extra does not compile it again.
$(VENV)/.compiled: $(SOURCE) | $(BIN)/python
	@echo "Compiling partialjson, which takes a few minutes"
	rm -rf build $(VENV)/wheel
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir $(VENV)/wheel .
	touch $@
