PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The tests start many processes, and each would compile the source anew.
unexport PYTHONDONTWRITEBYTECODE
# Its output loads on every supported protobuf. It has no wheel for Python 3.14.
GENERATOR := grpcio-tools==1.71.2

.PHONY: demo test test-integration test-postgres torture lint format generate check-generated check-wheel bench clean

demo: $(VENV)/.has-test
	$(BIN)/python examples/demo.py demo-store

test: $(VENV)/.has-test
	$(BIN)/pytest -n auto --maxprocesses 4 -q --ignore tests/integration

# What needs more than Python: frameworks, Go, Node, PostgreSQL, a browser.
test-integration: $(VENV)/.has-integration
	$(BIN)/pytest -n auto --maxprocesses 4 -q tests/integration

# Through PgBouncer. The tests in tests/integration/postgres connect directly.
test-postgres: $(VENV)/.has-integration
	$(BIN)/pytest -n auto --maxprocesses 4 -q --postgres --pooler tests/behaviour

torture: $(VENV)/.has-test
	$(BIN)/python -m torture

lint: $(VENV)/.has-lint $(VENV)/.has-integration $(VENV)/.has-bench
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint
	$(BIN)/buf format --diff --exit-code

format: $(VENV)/.has-lint
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format
	$(BIN)/buf format --write

# The Go and TypeScript clients need go and npm. `make generate LANGUAGES=` leaves them out.
LANGUAGES ?= --all-languages
generate: .venv-generate/.ready
	.venv-generate/bin/python -m tools.generate $(LANGUAGES)

check-generated: .venv-generate/.ready
	.venv-generate/bin/python -m tools.generate --check $(LANGUAGES)

# An editable install can hide a file that the wheel lacks.
check-wheel:
	$(PYTHON) -m venv --clear .venv-wheel
	.venv-wheel/bin/pip install --quiet .
	.venv-wheel/bin/python -I examples/demo.py .venv-wheel/store
	.venv-wheel/bin/sessiondb --db .venv-wheel/store check

# TRANSCRIPTS is a folder of real transcripts, in any format that can be imported.
TRANSCRIPTS ?= $(wildcard ../shared/samples)
bench: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks $(if $(TRANSCRIPTS),--transcripts $(TRANSCRIPTS)) $(ARGS)

clean:
	rm -rf .venv .venv-* demo-store dist

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[$*]' $(PINS)
	touch $@

.venv-generate/.ready:
	$(PYTHON) -m venv .venv-generate
	.venv-generate/bin/pip install --quiet $(GENERATOR)
	touch $@
