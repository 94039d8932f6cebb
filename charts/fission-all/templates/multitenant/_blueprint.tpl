{{/*
What the watcher stamps into every tenant. The objects carry no chart version,
so that an upgrade rewrites only those that really changed.
*/}}
{{- define "fission.blueprint" -}}
{{- $bindings := include "fission.rbac.tenantBindings" . | fromYaml -}}
parts:
  - name: fetcher
    objects:
      - {apiVersion: v1, kind: ServiceAccount, metadata: {name: fission-fetcher}}
      {{- include "fission.blueprint.bindings" (pick $bindings "fission-fetcher") }}
  - name: builder
    objects:
      - {apiVersion: v1, kind: ServiceAccount, metadata: {name: fission-builder}}
      {{- include "fission.blueprint.bindings" (pick $bindings "fission-builder") }}
  - name: executor
    revokeFirst: true
    objects:
      {{- include "fission.blueprint.bindings" (pick $bindings "fission-executor-workload" "fission-executor-sa-provisioner") }}
  # The router needs no right of its own in a tenant.
  - name: router
    objects: []
  - name: buildermgr
    revokeFirst: true
    objects:
      {{- include "fission.blueprint.bindings" (pick $bindings "fission-buildermgr-workload") }}
  - name: triggers
    objects:
      {{- include "fission.blueprint.bindings" (pick $bindings "fission-kubewatcher" "fission-keda" "fission-canaryconfig") }}
  - name: guardrails
    objects:
      {{- include "fission.blueprint.bindings" (pick $bindings "fission-nswatcher") }}
      {{- if .Values.multitenant.networkPolicy.enabled }}
      - apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata: {name: fission-functions}
        spec: {{- include "fission.network.functions" . | nindent 10 }}
      - apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata: {name: fission-builders}
        spec: {{- include "fission.network.builders" . | nindent 10 }}
      {{- end }}
{{- include "fission.profiles" . }}
{{- end -}}

{{/* Blueprint objects for some of "fission.rbac.tenantBindings". */}}
{{- define "fission.blueprint.bindings" -}}
{{- range $name, $binding := . }}
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: {name: {{ $name }}}
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ .role }}}
        subjects:
          - {kind: ServiceAccount, name: {{ .account }}{{ with .namespace }}, namespace: {{ quote . }}{{ end }}}
{{- end }}
{{- end -}}
