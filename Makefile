# The version that the tests and all extras run on, if it is here.
PYTHON ?= $(shell command -v python$(file <.python-version) || echo python3)
IN ?= samples
PORT ?= 8080
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python .venv --compile-bytecode -c requirements.txt -e

.PHONY: run up test requirements

run: .venv/run.installed
	@$(BIN)/textspur run "$(IN)"

up: .venv/run.installed
	@exec $(BIN)/textspur up --port $(PORT)

test: .venv/test.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	PATH="$(CURDIR)/.servers/bin:$$PATH" $(BIN)/pytest --numprocesses 2 --dist worksteal

# Pins what production needs. Run it after a change to the dependencies in pyproject.toml.
requirements: .venv/test.installed
	$(BIN)/uv pip compile pyproject.toml --quiet --universal --upgrade --no-header --no-annotate \
		--extra airflow --extra mysql --extra s3 --extra celery --extra deep -o requirements.txt

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit("Textspur needs Python 3.14 or later." * (sys.version_info < (3, 14)) or 0)'
	@command -v c++ >/dev/null || { echo "pycld2 needs a C++ compiler: apt-get install g++" >&2; exit 1; }
	$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet uv

.venv/run.installed: pyproject.toml requirements.txt | $(BIN)/uv
	@echo "Installing Textspur and Airflow into .venv. This takes a few minutes, once." >&2
	@$(INSTALL) ".[airflow]"
	@$(BIN)/python -m compileall -q include
	@$(BIN)/python -c 'from textspur.language.lexicon import prepare; prepare()'
	@touch $@

.venv/test.installed: .venv/run.installed scripts/install_test_tools.sh
	scripts/install_test_tools.sh
	$(INSTALL) ".[airflow,mysql,s3,celery,deep,dev]"
	@touch $@
