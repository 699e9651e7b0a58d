# Each target sets up .venv by itself. To choose the interpreter: make run PYTHON=python3.12

BIN := .venv/bin
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
PYTHON = $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python $(NEW_ENOUGH) && echo $$python && break; done)

# A .venv names its own folder and its interpreter, so one that was moved or copied is made again.
MOVED := $(shell here="$$(pwd -P)/$(BIN)/"; test -e $(BIN)/pip && test ! -L .venv && { \
	test -e $(BIN)/python && grep -qF -e "!$$here" -e " $$here" -e "\"$$here" -e "'$$here" $(BIN)/pip \
	|| echo yes; })
ifdef MOVED
$(info .venv was made in another folder or with another Python, so it is made again.)
$(shell rm -rf .venv)
endif

.PHONY: run install postgres test demo screenshots lint

run: .venv/.installed
	@$(BIN)/blackjack

install: .venv/.installed

postgres: .venv/.installed-postgres

test: .venv/.installed-test
	$(BIN)/pytest -n auto --dist worksteal

demo: .venv/.installed-demo
	@$(BIN)/blackjack demo

screenshots: .venv/.installed-dev
	$(BIN)/python -m docs.screenshots

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/.installed: pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv. This can take a minute."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.installed-%: pyproject.toml | $(BIN)/pip
	@echo "Installing the $* extra into .venv. This can take a minute."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@

# pip comes last, so a half-made .venv is finished next time. One made by uv just gains pip.
$(BIN)/pip:
	@python='$(or $(wildcard $(BIN)/python),$(PYTHON),python3)'; \
	"$$python" $(NEW_ENOUGH) || { \
		echo "Blackjack needs Python 3.11 or newer, and $$python is older or missing." >&2; \
		echo "Get one from https://www.python.org/downloads/ and try again." >&2; \
		exit 1; }; \
	test -e $(BIN)/python || "$$python" -m venv .venv
	@test -e $@ || $(BIN)/python -m ensurepip --default-pip >/dev/null
