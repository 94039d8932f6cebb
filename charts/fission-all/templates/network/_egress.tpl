{{/* The names of the profiles that have the key egress, with commas. An empty list is a setting too. */}}
{{- define "fission.egress.profiles" -}}
{{- $names := list }}
{{- range $name, $settings := .Values.multitenant.profiles }}
{{- if kindIs "slice" ($settings).egress }}{{ $names = append $names $name }}{{ end }}
{{- end }}
{{- join "," $names -}}
{{- end -}}

{{/* A profile's egress policies, as a YAML list. Takes (list ROOT RULES). The watcher adds the API server's addresses. */}}
{{- define "fission.egress.policies" -}}
{{- $root := first . }}
{{- range $pods := list "functions" "builders" }}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    name: fission-{{ $pods }}-egress
    annotations: {fission.io/open-api-server: "true"}
  spec:
    podSelector: {{ (include (print "fission.network." $pods) $root | fromYaml).podSelector | toJson }}
    policyTypes: [Egress]
    egress:
      # The cluster's DNS, where Kubernetes, OpenShift and NodeLocal DNSCache have it.
      - to:
          - namespaceSelector:
              matchExpressions:
                - {key: kubernetes.io/metadata.name, operator: In, values: [kube-system, openshift-dns]}
          - ipBlock: {cidr: 169.254.20.10/32}
        ports: [{protocol: UDP, port: 53}, {protocol: TCP, port: 53}, {protocol: UDP, port: 5353}, {protocol: TCP, port: 5353}]
      {{- range $service, $port := dict "storagesvc" 8000 "router" 8887 }}
      - to:
          - namespaceSelector:
              matchLabels: {kubernetes.io/metadata.name: {{ quote $root.Release.Namespace }}}
            podSelector:
              matchLabels: {svc: {{ $service }}}
        ports: [{protocol: TCP, port: {{ $port }}}{{ include "fission.network.tunnel" $root }}]
      {{- end }}
      {{- range last $ }}
      - {{ toJson . }}
      {{- end }}
{{- end }}
{{- end -}}
