GENERATORS += generate-crds

.PHONY: generate-crds
generate-crds: ## Write the chart's CRDs from the engine's API types.
	go run ./tools/crdgen -controller-gen "$$(ci/tool controller-gen)"
