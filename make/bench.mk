.PHONY: bench soak

bench: ## Measure the watcher against upstream's controller and plain writers. BENCH=-quick takes the main figures only.
	@echo '==> Benchmark (about 45 minutes; keep the machine otherwise idle)' >&2
	@go run ./test/bench $(BENCH)

soak: ## Have 20 tenants call and update functions on kind for 20 minutes. SOAK='-soak.tenants=5 -soak.duration=5m' is less.
	@RUN='^$$' ci/e2e -test.bench Soak -test.benchtime 1x $(SOAK)
