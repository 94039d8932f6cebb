GENERATORS += generate-kustomize
LINTERS += lint-workflows

.PHONY: package generate-kustomize lint-workflows

package: ## Write the chart archive, the watcher's image and the CLI to dist/. REGISTRY pushes and pins the image.
	@ci/package

generate-kustomize: ## Write the rendered parts of kustomize/ from the chart.
	go run ./tools/kustomizegen

lint-workflows:
	"$$(ci/tool actionlint)" -shellcheck "$$(ci/tool shellcheck)" .github/workflows/*.yaml
