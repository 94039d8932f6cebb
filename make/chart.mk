GENERATORS += generate-crds generate-values

.PHONY: generate-crds
generate-crds: ## Write the chart's CRDs from the engine's API types.
	go run ./tools/crdgen -controller-gen "$$(ci/tool controller-gen)"

.PHONY: generate-values
generate-values: ## Write the chart's schema, its lists of values and docs/reference/values.md from values.yaml.
	go run ./tools/valuesgen
