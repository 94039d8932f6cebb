SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help
.NOTPARALLEL:

# The scripts under ci/ use the same flags, so that every build shares one compile cache.
export CGO_ENABLED := 0
export GOFLAGS := -buildvcs=false -trimpath

CHART := charts/fission-all
TOOL_MODULES := ci/broker ci/programs ci/offline/agent
UNIT_PACKAGES := ./cmd/... ./internal/... ./pkg/...
# Go starts packages in this order, so the longest come first and the short ones fill the end.
CHART_PACKAGES := $(addprefix ./test/chart/api/,lifecycle faults upgrade watcher) ./test/... ./tools/...
# `make lint` runs vet. Here it would analyse every dependency again, which takes minutes on a first run.
GO_TEST := go test -vet=off
RUN ?= .
# Make would take the "$/" of a pattern for a variable, and then no test would match.
override RUN := $(value RUN)
export RUN

# Files under make/ add their own targets to these two lists.
GENERATORS :=
LINTERS := lint-go lint-shell lint-chart

include $(sort $(wildcard make/*.mk))

.PHONY: help build image install demo test test-unit test-chart e2e generate verify clean
.PHONY: lint lint-go lint-shell lint-chart

help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-20s %s\n", $$1, $$2 }' $(MAKEFILE_LIST) | sort

build: ## Write bin/nswatcher, and link bin/kubectl-nswatcher to it.
	go build -o bin/nswatcher ./cmd/nswatcher
	ln -sf nswatcher bin/kubectl-nswatcher

image: ## Build the watcher's image and load it into kind, or push it to REGISTRY.
	@ci/image

install: ## Build the image and run Helm, on the project's kind cluster or on CONTEXT.
	@ci/install

demo: ## Start kind, install the chart, label a namespace and call a function in it.
	@NAMESPACE=fission RELEASE=fission CONTEXT='' REGISTRY='' ci/install
	@go build -o bin/demo ./test/demo
	@ci/cluster exec bin/demo

test: test-unit test-chart ## Run the unit, render and API-server tests. RUN=regex picks tests.

test-unit: ## Run the unit tests under the race detector.
	@echo '==> Unit tests (the first run compiles for about five minutes)'
	CGO_ENABLED=1 $(GO_TEST) -race -run "$$RUN" $(UNIT_PACKAGES)

# Each package starts its own API server, so only three run at once. That would also limit the compiler, so
# `go list` compiles them first.
test-chart: ## Run the render and API-server tests.
	@echo '==> Render and API-server tests (about ten minutes; the first run also compiles and installs tools)'
	@go list -export -test -deps $(CHART_PACKAGES) >/dev/null
	$(GO_TEST) -p 3 -count=1 -timeout 60m -run "$$RUN" $(CHART_PACKAGES)
	cd ci/programs && $(GO_TEST) -run "$$RUN" ./...

e2e: ## Run the tests with real pods on kind. RUN=regex picks tests.
	@ci/cluster up
	@ci/offline/node-env
	@ci/e2e

# The overlays are rendered from the chart, so their generator runs last.
generate: $(filter-out %kustomize,$(GENERATORS)) $(filter %kustomize,$(GENERATORS)) ## Regenerate every generated file.

verify: ## Regenerate in a copy of the tree and fail on a difference.
	@ci/verify

lint: $(LINTERS) ## Run every linter.

lint-go:
	go vet -tags e2e,interop,recovery,resilience ./...
	"$$(ci/tool golangci-lint)" run ./...
	for module in $(TOOL_MODULES); do linter=$$(ci/tool golangci-lint); (cd $$module && "$$linter" run ./...); done

lint-shell:
	git grep --untracked -lE '^(#!.*\b(ba)?sh$$|# shellcheck shell=)' -- ':!*.go' ':!*.md' ':!*.yaml' | xargs "$$(ci/tool shellcheck)" --external-sources

lint-chart:
	"$$(ci/tool helm)" lint --strict $(CHART)
	"$$(ci/tool helm)" lint --strict $(CHART) --set multitenant.enabled=true

clean: ## Remove bin/ and dist/. The kind cluster stays until `ci/cluster down`.
	rm -rf bin dist
