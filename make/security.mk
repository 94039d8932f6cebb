GENERATORS += generate-rights

.PHONY: generate-rights
generate-rights: ## Write the tables of each account's rights into docs/reference/rights.md.
	go run ./tools/rightsgen
