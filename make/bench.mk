.PHONY: bench

bench: ## Measure the watcher against upstream's controller and plain writers. BENCH=-quick takes the main figures only.
	@echo '==> Benchmark (about 45 minutes; keep the machine otherwise idle)' >&2
	@go run ./test/bench $(BENCH)
