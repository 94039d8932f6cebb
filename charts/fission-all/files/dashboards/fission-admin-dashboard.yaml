title: Fission control plane
graphs:
  - title: Calls by namespace
    unit: reqps
    query: sum by (function_namespace) (rate(fission_function_calls_total[$__rate_interval]))
    legend: "{{function_namespace}}"
  - title: Failed calls by cause
    unit: reqps
    query: sum by (component, reason) (rate(fission_invocation_failures_total[$__rate_interval]))
    legend: "{{component}} {{reason}}"
  - title: Cold starts by namespace
    unit: ops
    query: sum by (function_namespace) (rate(fission_function_cold_starts_total[$__rate_interval]))
    legend: "{{function_namespace}}"
  - title: Failed cold starts by namespace
    unit: ops
    query: sum by (function_namespace) (rate(fission_function_cold_start_errors_total[$__rate_interval]))
    legend: "{{function_namespace}}"
  - title: Routes
    unit: short
    query: max by (listener) (fission_router_routes)
    legend: "{{listener}}"
  - title: Calls that found no warm pod
    unit: reqps
    query: sum(rate(fission_router_endpointcache_misses_total[$__rate_interval]))
    legend: misses
  - title: Archives stored
    unit: short
    query: sum(fission_archives)
    legend: archives
  - title: Size of the archives
    unit: bytes
    query: sum(fission_archive_memory_bytes)
    legend: archives
  - title: Kafka subscriptions
    unit: short
    query: sum(fission_mqt_subscriptions)
    legend: subscriptions
  - title: Kafka messages
    unit: ops
    query: sum by (trigger_namespace) (rate(fission_mqt_messages_processed_total[$__rate_interval]))
    legend: "{{trigger_namespace}}"
