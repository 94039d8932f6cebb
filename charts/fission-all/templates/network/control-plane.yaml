{{- /*
Who may reach the control plane. Port 8080 serves metrics and stays open, because a scraper may run anywhere.
The kubelet's probes and port-forwards are not subject to NetworkPolicies.
*/}}
{{- $multitenant := include "fission.multitenant" . }}
{{- if or .Values.networkPolicy.enabled (and $multitenant .Values.multitenant.networkPolicy.enabled) }}
{{- $static := include "fission.staticNamespaces" . }}
{{- $tunnel := include "fission.network.tunnel" . }}

{{- include "fission.network.policy" (list . "executor-allow-internal" .Release.Namespace) }}
  podSelector:
    matchLabels: {svc: executor}
  policyTypes: [Ingress]
  ingress:
    {{- include "fission.network.probes" . | nindent 4 }}
    - ports: [{protocol: TCP, port: 8080}]
    - ports: [{protocol: TCP, port: 8888}{{ if $multitenant }}, {protocol: TCP, port: 8886}{{ end }}{{ $tunnel }}]
      from:
        - podSelector:
            matchLabels: {application: fission-router, svc: router}

{{- include "fission.network.policy" (list . "router-allow-ingress" .Release.Namespace) }}
  podSelector:
    matchLabels: {application: fission-router, svc: router}
  policyTypes: [Ingress]
  ingress:
    {{- include "fission.network.probes" . | nindent 4 }}
    - ports: [{protocol: TCP, port: 8080}, {protocol: TCP, port: 8888}{{ $tunnel }}]
    - ports: [{protocol: TCP, port: {{ include "fission.routerInternalPort" . }}}]
      from:
        - podSelector:
            matchExpressions:
              - {key: svc, operator: In, values: [kubewatcher, mcp, mqtrigger, timer{{ if $multitenant }}, router-private{{ end }}]}
        {{- if and .Values.mqt_keda.enabled (not .Values.internalAuth.enabled) (not .Values.networkPolicy.enabled) }}
        # KEDA's connectors have no label in common. Only static namespaces are trusted with this port, which calls any function.
        - namespaceSelector:
            matchExpressions:
              - {key: kubernetes.io/metadata.name, operator: In, values: {{ $static }}}
        {{- end }}

{{- include "fission.network.policy" (list . "storagesvc-allow-internal" .Release.Namespace) }}
  podSelector:
    matchLabels: {application: fission-storage, svc: storagesvc}
  policyTypes: [Ingress]
  ingress:
    {{- include "fission.network.probes" . | nindent 4 }}
    - ports: [{protocol: TCP, port: 8080}]
    - ports: [{protocol: TCP, port: 8000}{{ $tunnel }}]
      from:
        {{- $served := list (printf "{key: kubernetes.io/metadata.name, operator: In, values: %s}" $static) }}
        {{- if $multitenant }}
        {{- $served = append $served `{key: fission.io/served, operator: In, values: ["true"]}` }}
        - podSelector:
            matchLabels: {svc: archive-pruner}
        - podSelector:
            matchLabels: {svc: router-private}
        {{- end }}
        {{- range $served }}
        - namespaceSelector:
            matchExpressions: [{{ . }}]
          podSelector:
            matchExpressions:
              - {key: executorType, operator: In, values: [poolmgr, newdeploy]}
        - namespaceSelector:
            matchExpressions: [{{ . }}]
          podSelector:
            matchLabels: {owner: buildermgr}
        {{- end }}

{{- /* The API server is often no pod at all, so no selector can name it. */}}
{{- include "fission.network.policy" (list . "webhook-server-allow-apiserver" .Release.Namespace) }}
  podSelector:
    matchLabels: {application: fission-webhook, svc: webhook-service}
  policyTypes: [Ingress]
  ingress:
    {{- include "fission.network.probes" . | nindent 4 }}
    - ports: [{protocol: TCP, port: 8080}, {protocol: TCP, port: 9443}{{ if include "fission.podRules.paths" . }}, {protocol: TCP, port: 9444}{{ end }}]
{{- end }}
