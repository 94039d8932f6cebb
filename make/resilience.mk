.PHONY: resilience

resilience: export CLUSTER := resilience
resilience: ## Upgrade, restart, drain and break a cluster of three nodes under steady callers. RUN=regex picks events.
	@WORKERS=2 ci/cluster up
	@ci/cluster exec kubectl create --filename ci/shared-volume.yaml 2>/dev/null || ci/cluster exec kubectl get persistentvolume archives
	@TAGS=resilience RUN="^TestResilience/($$RUN)" ci/e2e
