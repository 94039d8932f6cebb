{{/*
The specs of the policies on function and builder pods, for the blueprint and
the static namespaces. Anyone can put any label on a pod of their own, so each
peer also names the release namespace.
*/}}

{{/* A container function may listen on any port, so the rule names none. */}}
{{- define "fission.network.functions" -}}
podSelector:
  matchExpressions:
    - {key: executorType, operator: In, values: [poolmgr, newdeploy, container]}
policyTypes: [Ingress]
ingress:
  - from:
      - namespaceSelector:
          matchLabels: {kubernetes.io/metadata.name: {{ quote .Release.Namespace }}}
        podSelector:
          matchExpressions:
            - {key: svc, operator: In, values: [executor, router]}
{{- end -}}

{{- define "fission.network.builders" -}}
podSelector:
  matchLabels: {owner: buildermgr}
policyTypes: [Ingress]
ingress:
  - from:
      - namespaceSelector:
          matchLabels: {kubernetes.io/metadata.name: {{ quote .Release.Namespace }}}
        podSelector:
          matchLabels: {svc: buildermgr}
    ports:
      - {protocol: TCP, port: 8000}
      - {protocol: TCP, port: 8001}
{{- end -}}

{{/* The start of a NetworkPolicy, which goes on with the fields of its spec. Takes (list ROOT NAME NAMESPACE). */}}
{{- define "fission.network.policy" }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "fission.metadata" (list (index . 0) (index . 1) dict (index . 2)) }}
spec:
{{- end -}}
