{{/* The profile keys harden and runtimeClassName. A MutatingAdmissionPolicy could do without the webhook, but only from Kubernetes 1.36. */}}

{{/* The webhook's path for each profile that has one of those keys, as YAML. Empty if none has. */}}
{{- define "fission.podRules.paths" -}}
{{- if include "fission.multitenant" . }}
{{- range $name, $settings := .Values.multitenant.profiles }}
{{- $class := ($settings).runtimeClassName }}
{{- if and $class (not (regexMatch "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$" $class)) }}
{{- fail (printf "multitenant.profiles.%s.runtimeClassName: %q is not the name of a RuntimeClass" $name $class) }}
{{- end }}
{{- if or ($settings).harden $class }}
{{ quote $name }}: /harden/{{ not (empty $settings.harden) }}{{ with $class }}/runtime-class/{{ . }}{{ end }}
{{- end }}
{{- end }}
{{- end }}
{{- end -}}

{{/* Entries for the mutating configuration. Takes (list ROOT CA_BUNDLE). */}}
{{- define "fission.podRules.webhooks" -}}
{{- $root := first . }}
{{- range $profile, $path := include "fission.podRules.paths" $root | fromYaml }}
{{- range $suffix, $selector := include "fission.profile.selectors" (list $root $profile) | fromYaml }}
- name: {{ sha256sum $profile | trunc 12 }}.{{ $suffix }}.pods.fission.io
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  # A sidecar that is injected later must be hardened too.
  reinvocationPolicy: IfNeeded
  clientConfig:
    {{- with last $ }}
    caBundle: {{ . }}
    {{- end }}
    service: {name: webhook-service, namespace: {{ quote $root.Release.Namespace }}, port: 4443, path: {{ $path }}}
  namespaceSelector: {{ toJson $selector }}
  matchConditions:
    - name: a-pod-of-the-engine
      expression: >-
        object.metadata.?labels.?executorType.hasValue() || object.metadata.?labels.?owner.orValue('') == 'buildermgr'
        {{- /* The engine gives KEDA's connectors no security context and no label of its own, and drops a trigger's. */}}
        {{- if hasPrefix "/harden/true" $path }} ||
        object.spec.containers.exists(container, container.name == object.metadata.?labels.?app.orValue('') &&
          ['HTTP_ENDPOINT', 'SOURCE_NAME', 'RESPONSE_TOPIC'].all(name, container.?env.orValue([]).exists(variable, variable.name == name)))
        {{- end }}
  rules:
    - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}
{{- end }}
{{- end }}
{{- end -}}
