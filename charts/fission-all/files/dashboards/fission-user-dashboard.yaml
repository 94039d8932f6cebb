title: Fission functions
variables:
  - name: namespace
    query: label_values(fission_function_calls_total, function_namespace)
  - name: function
    query: label_values(fission_function_calls_total{function_namespace=~"$namespace"}, function_name)
graphs:
  - title: Calls
    unit: reqps
    query: sum by (function_name, code) (rate(fission_function_calls_total{function_namespace=~"$namespace", function_name=~"$function"}[$__rate_interval]))
    legend: "{{function_name}} {{code}}"
  - title: Failed calls
    unit: reqps
    query: sum by (function_name, code) (rate(fission_function_errors_total{function_namespace=~"$namespace", function_name=~"$function"}[$__rate_interval]))
    legend: "{{function_name}} {{code}}"
  - title: Time in the router, 95th percentile
    unit: s
    query: histogram_quantile(0.95, sum by (function_name, le) (rate(fission_function_overhead_seconds_bucket{function_namespace=~"$namespace", function_name=~"$function"}[$__rate_interval])))
    legend: "{{function_name}}"
  - title: Cold starts
    unit: ops
    query: sum by (function_name) (rate(fission_function_cold_starts_total{function_namespace=~"$namespace", function_name=~"$function"}[$__rate_interval]))
    legend: "{{function_name}}"
  - title: Failed cold starts
    unit: ops
    query: sum by (function_name) (rate(fission_function_cold_start_errors_total{function_namespace=~"$namespace", function_name=~"$function"}[$__rate_interval]))
    legend: "{{function_name}}"
  - title: Messages waiting in Kafka
    unit: short
    query: sum by (trigger_name, topic) (fission_mqt_message_lag{trigger_namespace=~"$namespace"})
    legend: "{{trigger_name}} {{topic}}"
