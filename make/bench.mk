.PHONY: bench soak

# The soak comes first and ends its cluster, so that the figures are taken on an idle machine and stand last.
bench: ## Run the soak, then measure the watcher against upstream's controller. BENCH=-quick takes the main figures only.
	@echo '==> Benchmark (about 70 minutes; keep the machine otherwise idle)' >&2
	@status=0; $(if $(findstring -quick,$(BENCH)),,$(MAKE) soak >&2 || status=1; ci/cluster down >&2;) \
	go run ./test/bench $(BENCH); exit $$status

soak: ## Have 20 tenants call and update functions on kind for 20 minutes. SOAK='-soak.tenants=5 -soak.duration=5m' is less.
	@RUN='^$$' ci/e2e -test.bench Soak -test.benchtime 1x $(SOAK)
