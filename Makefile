PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
ENV := $(VENV)/.installed
ORACLE := tests/contract/oracle
SDK := $(ORACLE)/node_modules/.package-lock.json
SDK_4 := $(ORACLE)/sdk4/node_modules/.package-lock.json
COMPILER := tests/contract/upstream/node_modules/.package-lock.json
APP_TOOLS := tests/apps/node_modules/.package-lock.json
AJV := tests/contract/runners/javascript/node_modules/.package-lock.json
CLIENTS := tests/clients/node_modules/.package-lock.json
CHAT_PAGE := examples/chat/web
PORT ?= 8000

.DEFAULT_GOAL := help
.PHONY: help demo generate test test-sdk test-install vectors lint format bench contract upstream
.PHONY: example chat-page test-browser test-postgres test-3.13 test-lowest test-schema-changes public-api
.PHONY: test-frameworks test-local-model test-faults test-languages test-slow test-tools test-mutants

help: ## List the targets
	@awk -F':.*## ' '/^[a-z0-9.-]+:.*## / {printf "  make %-20s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

$(ENV): pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt -e '.[codegen]'
	@touch $@

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund --loglevel=error

demo: generate ## Validate and convert a chat recorded from the SDK
	$(BIN)/python examples/demo.py

chat-page: $(CHAT_PAGE)/node_modules/.package-lock.json
	npm --prefix $(CHAT_PAGE) run --silent build

example: $(ENV) chat-page ## Serve a useChat page and its backend on loopback (needs Node)
	$(BIN)/uvicorn --app-dir examples/chat --factory backend.app:create_app \
		--host 127.0.0.1 --port $(PORT)

generate: $(ENV) ## Write generated/ and docs/reference/types.md from schemas/
	$(BIN)/python -m aimessages_codegen schemas generated docs/reference/types.md

# Each worker collects every test, so more than a few gain little.
ON_ALL_CORES := -n logical --maxprocesses 4 --dist worksteal
ONLY_PYTHON := not (sdk or install or browser or postgres or schema_change or languages)

test: $(ENV) ## Run the tests that need only Python
	$(BIN)/pytest -q $(ON_ALL_CORES) -m '$(ONLY_PYTHON) and not slow'

test-slow: $(ENV) ## Run the tests of huge and very deep input
	$(BIN)/pytest -q $(ON_ALL_CORES) -m slow

test-3.13: ## Run both of those on Python 3.13
	$(MAKE) .venv-3.13/.installed PYTHON=python3.13 VENV=.venv-3.13
	.venv-3.13/bin/pytest -q $(ON_ALL_CORES) -m '$(ONLY_PYTHON)'

# Targets that run side by side must not each install these.
test-tools: $(ENV) $(SDK) $(SDK_4) $(COMPILER) $(APP_TOOLS) $(AJV) $(CLIENTS) chat-page

# These tests need the generator, a provider's client or another tool that wants newer versions.
NOT_ON_LOWEST := apps benchmarks clients codegen contract frameworks languages providers cli/test_bulk* *browser.py \
	$(patsubst %,chat/test_%.py,contract recipes typed_tools) cli/test_probe_backends.py \
	released/test_app.py \
	$(patsubst %,project/test_%.py,docs install public_api typing) example released/test_example.py
# A FastAPI old enough for the lowest Starlette warns about any aliased model, and splits its name.
NOT_ON_LOWEST += server/test_fastapi.py

test-lowest: ## Run the library's tests on the lowest versions in pyproject.toml
	$(PYTHON) -m venv .venv-lowest
	$(PYTHON) .ci/lowest-requirements.py > .venv-lowest/pins.txt
	grep -iE '^(alembic|pypdf|pytest|django|flask|httpx2|uvicorn)' requirements-dev.txt >> .venv-lowest/pins.txt
	printf 'fastapi==0.115.12\nhttpx==0.28.1\n' >> .venv-lowest/pins.txt
	.venv-lowest/bin/pip install --quiet --disable-pip-version-check -r .venv-lowest/pins.txt -e .
	.venv-lowest/bin/pytest -q $(ON_ALL_CORES) -m 'not sdk and not browser and not postgres' \
		$(patsubst %,--ignore-glob='tests/%',$(NOT_ON_LOWEST))

public-api: $(ENV) ## Rewrite the snapshot of the public interface
	$(BIN)/python tests/project/test_public_api.py

test-sdk: $(ENV) $(SDK) $(SDK_4) $(COMPILER) $(APP_TOOLS) $(AJV) ## Compare with the live SDK (needs Node)
	$(BIN)/pytest -q $(ON_ALL_CORES) -m sdk

test-mutants: $(ENV) ## Change the accumulator and the converter in memory, and see that a vector fails
	PYTHONPATH=tests $(BIN)/python -m contract.mutation

test-languages: $(ENV) $(SDK) ## Test the generated Go, Java and C# (needs their toolchains and Node)
	$(BIN)/pytest -q -m languages

RECIPES := tests/frameworks/recipes

.venv-frameworks/.installed: pyproject.toml requirements-dev.txt $(RECIPES)/requirements.txt
	$(PYTHON) -m venv $(@D)
	grep -iE '^(aiosqlite|anyio|fastapi|httpx2|pydantic|sqlalchemy|starlette)==' requirements-dev.txt > $(@D)/pins.txt
	$(@D)/bin/pip install --quiet --disable-pip-version-check -r $(@D)/pins.txt -r $(RECIPES)/requirements.txt -e '.[chat]'
	@touch $@

test-frameworks: .venv-frameworks/.installed ## Run the recipes for pydantic-ai, the Agents SDK and LiteLLM
	ALL_FRAMEWORKS=1 .venv-frameworks/bin/pytest -q $(RECIPES)

test-browser: $(ENV) $(CLIENTS) chat-page ## Drive the example and other clients in Chromium (needs Node and Chromium)
	$(BIN)/pytest -q -m browser

test-postgres: $(ENV) $(SDK) ## Test storage and chats on a temporary server (needs PostgreSQL, PgBouncer and Node)
	.ci/with-postgres $(BIN)/pytest -q -m postgres

OPERATIONS ?= 2000
SEED ?= 1

test-faults: $(ENV) $(SDK) ## Run the fault test for long, with OPERATIONS=2000 SEED=1 (needs PostgreSQL, PgBouncer and Node)
	FAULT_OPERATIONS=$(OPERATIONS) FAULT_SEED=$(SEED) \
		.ci/with-postgres $(BIN)/pytest -q -s tests/chat/test_faults.py -k survive

CACHE ?= $(HOME)/.cache/aimessages
LLAMA_SERVER ?= $(CACHE)/llama.cpp/bin/llama-server
LOCAL_MODEL := $(CACHE)/smollm2-135m-instruct.gguf

$(CACHE)/llama.cpp/bin/llama-server:
	micromamba create --yes --quiet --prefix $(CACHE)/llama.cpp -c conda-forge 'llama.cpp=9222=cpu*'

$(LOCAL_MODEL):
	$(PYTHON) -m venv $(CACHE)/converter
	$(CACHE)/converter/bin/pip install --quiet --disable-pip-version-check -r tests/local_model/requirements.txt
	HF_HUB_DISABLE_TELEMETRY=1 $(CACHE)/converter/bin/python tests/local_model/weights.py $@

test-local-model: $(ENV) $(LLAMA_SERVER) $(LOCAL_MODEL) ## Chat with a small real model (needs micromamba or LLAMA_SERVER=PATH)
	$(BIN)/pip install --quiet --disable-pip-version-check huggingface_hub==2.8.0 tokenizers==1.0.1
	HF_HUB_DISABLE_TELEMETRY=1 LLAMA_SERVER=$(LLAMA_SERVER) LOCAL_MODEL=$(LOCAL_MODEL) $(BIN)/pytest -q tests/local_model

test-schema-changes: $(ENV) ## Change a copy of the schemas, and see that mypy names each place
	$(BIN)/pytest -q -m schema_change

test-install: $(ENV) ## Install from a wheel and from git, outside the checkout
	$(BIN)/pytest -q -m install

vectors: $(SDK) $(SDK_4) ## Record the contract vectors from the SDK (needs Node)
	node $(ORACLE)/record.mjs
	node $(ORACLE)/record-demo.mjs

contract: $(ENV) ## Run the vectors in six languages, or through RUNNER='your command'
ifneq ($(RUNNER)$(ONLY),)
	@$(BIN)/aimessages contract --runner "$$RUNNER" $(if $(ONLY),--only $(ONLY))
else
	@PYTHONPATH=tests $(BIN)/python -m contract.runners $(if $(LANGUAGES),--languages $(LANGUAGES))
endif

upstream: $(ENV) $(COMPILER) ## List where ai@VERSION differs from schemas/ (needs Node)
	PYTHONPATH=tests $(BIN)/python -m contract.upstream $${VERSION:+"$$VERSION"}

lint: $(ENV) ## Run ruff, strict mypy and the check of the layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

format: $(ENV) ## Apply ruff's fixes and formatting
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

BENCH_PYTHON ?= python3.12

.venv-bench/.installed: pyproject.toml tests/benchmarks/requirements.txt
	$(BENCH_PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check -r tests/benchmarks/requirements.txt -e .
	@touch $@

bench: .venv-bench/.installed $(SDK) ## Measure speed beside the peers (needs Node, PostgreSQL and Python 3.12)
	PYTHONPATH=$(CURDIR)/tests .ci/with-postgres .venv-bench/bin/python -m benchmarks $(if $(RECORD),--record) $(SUITE)
