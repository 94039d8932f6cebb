.PHONY: recovery

recovery: export CLUSTER := recovery
recovery: export TAGS := recovery
recovery: export BACKUP := $(CURDIR)/bin/backup
recovery: ## Back up a cluster of its own, delete it, restore into a new one, and check every tenant.
	@rm -rf "$$BACKUP" "$$BACKUP.partial"
	@ci/cluster down
	@ci/cluster up
	@RUN='^TestRecoveryBacksUp' ci/e2e
	@ci/cluster down
	@ci/cluster up
	@RUN='^TestRecoveryRestores' ci/e2e
	@ci/cluster down
