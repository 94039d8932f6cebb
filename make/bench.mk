.PHONY: bench bench-leak bench-work bench-gateway bench-doctor soak interop

# The last line must be the JSON of test/bench, so the parts on kind come first.
bench: $(if $(BENCH),,bench-leak bench-doctor soak bench-gateway bench-work) ## Run bench-leak, bench-doctor, the soak, bench-gateway, bench-work, and the watcher's benchmark. BENCH=-quick takes the watcher's main figures only.
	@$(if $(BENCH),,ci/cluster down)
	@echo '==> Benchmark (about 50 minutes; keep the machine otherwise idle)' >&2
	@go run ./test/bench $(BENCH)

bench-leak: ## Have 2,000 tenants come and go, and check that the watcher keeps nothing of them.
	$(GO_TEST) -count=1 -timeout 30m -run TestPassingTenants ./test/chart/api/faults -leak.waves=20

bench-doctor: ## Measure `nswatcher doctor` with 100 and 1,000 tenants, and with one large tenant.
	$(GO_TEST) -run '^$$' -bench Doctor -benchtime 3x ./test/chart/api/ops

bench-work: ## Measure tenants that work, on kind: sleep, calls and deploys against Fission's own tenancy, and a noisy neighbour.
	@ci/cluster up
	@ci/neighbours traefik
	@RUN='^$$' ci/e2e -test.bench "Work/$$RUN" -test.benchtime 1x

bench-gateway: ## Measure the gateway among 10,000 routes, and on kind a quiet tenant and the shared pods' memory under floods and large Packages.
	$(GO_TEST) -run '^$$' -bench AmongManyRoutes -benchtime 1x ./internal/gateway/routes
	@ci/cluster up
	@RUN='^$$' ci/e2e -test.bench 'Floods|LargePackages' -test.benchtime 1x

soak: ## Have 20 tenants call and update functions on kind for 20 minutes. SOAK='-soak.tenants=5 -soak.duration=5m' is less.
	@RUN='^$$' ci/e2e -test.bench Soak -test.benchtime 1x $(SOAK)

interop: ## Run Fission beside S3, Traefik, Kafka's protocol, Flux's applier and Prometheus, on kind. RUN=regex picks among them.
	@ci/cluster up
	@ci/neighbours traefik weed prometheus kube-state-metrics
	@go mod download sigs.k8s.io/gateway-api
	@TAGS=interop RUN="TestInterop/$$RUN" ci/e2e
