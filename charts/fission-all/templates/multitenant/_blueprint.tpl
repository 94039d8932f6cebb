{{/*
What the watcher stamps into every tenant. The objects carry no chart version,
so that an upgrade rewrites only those that really changed.
*/}}
{{- define "fission.blueprint" -}}
{{- $rights := dict }}
{{- include "fission.rbac.read" (list . $rights) }}
{{- $bindings := $rights.tenantBindings -}}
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
      {{- /* The watcher leaves out each kind that the tenant's profile limits, and gives more to a namespace that has more already. */}}
      - apiVersion: v1
        kind: ResourceQuota
        metadata: {name: fission-default}
        spec:
          hard:
            pods: 1000
            count/functions.fission.io: 1000
            {{- /* Each function's own, and a copy for each of its ten versions. */}}
            count/packages.fission.io: 12000
            count/environments.fission.io: 200
            count/httptriggers.fission.io: 2000
            count/timetriggers.fission.io: 1000
            count/messagequeuetriggers.fission.io: 1000
            count/kuberneteswatchtriggers.fission.io: 200
            count/canaryconfigs.fission.io: 1000
            count/configmaps: 5000
            count/secrets: 5000
            count/services: 2000
            count/serviceaccounts: 1000
            count/persistentvolumeclaims: 1000
            count/replicationcontrollers: 1000
            count/deployments.apps: 2000
            count/replicasets.apps: 20000
            count/statefulsets.apps: 1000
            count/daemonsets.apps: 200
            count/horizontalpodautoscalers.autoscaling: 2000
            count/jobs.batch: 5000
            count/cronjobs.batch: 1000
            count/ingresses.networking.k8s.io: 1000
            count/networkpolicies.networking.k8s.io: 1000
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

{{/* Blueprint objects for some of the tenantBindings of "fission.rbac.read". */}}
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
