{{- $router := .Values.router }}
{{- /*
Connections through a Service stay open to a replaced pod, which answers with old code for all of its grace period. A
mesh routes by the Service's name, so there the router must not dial pods.
*/}}
{{- $endpointLB := $router.endpointSliceCache.endpointLB }}
{{- if not (kindIs "bool" $endpointLB) }}{{ $endpointLB = not (or .Values.enableIstio .Values.networkPolicy.istioAmbient) }}{{ end }}
{{- $labels := dict "application" "fission-router" "svc" "router" }}
{{- $extra := $router.extraCoreComponentPodConfig | default .Values.extraCoreComponentPodConfig | default dict }}
{{- /* With tenants the gateway takes the router's ports, and hears its questions to the executor. */}}
{{- $gateway := include "fission.multitenant" . }}
{{- $publicPort := ternary 8888 8884 (empty $gateway) }}
{{- $internalPort := ternary (include "fission.routerInternalPort" .) "8885" (empty $gateway) }}
{{- $settings := $router }}
{{- $bodies := "" }}
{{- if $gateway }}
{{- /* A stopping pod ends as soon as its calls have. This outlasts a cold start and a call, each of the default time-out. */}}
{{- $settings = set (deepCopy $router) "terminationGracePeriodSeconds" (include "fission.first" (list $router.terminationGracePeriodSeconds 300)) }}
{{- /* The gateway refuses bodies at 2 GiB, well before the kubelet would evict it. */}}
{{- $bodies = dict "name" "gateway-bodies" "emptyDir" (dict "sizeLimit" "2560Mi") }}
{{- end }}
apiVersion: apps/v1
kind: {{ if $router.deployAsDaemonSet }}DaemonSet{{ else }}Deployment{{ end }}
{{ include "fission.metadata" (list . "router" $labels) }}
spec:
  {{- if not $router.deployAsDaemonSet }}
  {{- /* An upgrade must not undo the autoscaler's choice of replicas. */}}
  {{- if not $router.autoscaling.enabled }}
  {{- include "fission.replicas" (include "fission.routerReplicas" .) | nindent 2 }}
  {{- end }}
  {{- with $router.strategy }}
  strategy: {{ toJson . }}
  {{- end }}
  {{- else if and $gateway (not $extra.hostNetwork) }}
  {{- /* Otherwise a node would have no router for as long as its old one drains. */}}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  {{- end }}
  selector:
    matchLabels: {application: fission-router, svc: router}
  template:
    metadata:
      labels:
        {{- include "fission.podLabels" . | nindent 8 }}
        application: fission-router
        svc: router
      annotations:
        {{- include "fission.metricsAnnotations" . | nindent 8 }}
        {{- include "fission.keysAnnotation" . | nindent 8 }}
        {{- include "fission.loginAnnotation" . | nindent 8 }}
        checksum/features: {{ include "fission.features" . | sha256sum | quote }}
    spec:
      serviceAccountName: {{ $extra.serviceAccountName | default "fission-router" | quote }}
      securityContext: {{ include "fission.podSecurityContext" (list $router.securityContext $extra) }}
      {{- include "fission.podSettings" (list . $settings $extra) | nindent 6 }}
      {{- if and $gateway (not $router.deployAsDaemonSet) (not $extra.topologySpreadConstraints) }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {application: fission-router, svc: router}}
          matchLabelKeys: [pod-template-hash]
      {{- end }}
      {{- include "fission.initContainers" (list $extra "") | nindent 6 }}
      containers:
        - name: router
          {{- include "fission.engineProgram" (list . $router) | nindent 10 }}
          args:
            - --routerPort
            - {{ quote $publicPort }}
            - --routerInternalPort
            - {{ quote $internalPort }}
            - --executorUrl
            - http://{{ if $gateway }}127.0.0.1:8092{{ else }}executor.{{ .Release.Namespace }}{{ end }}
          ports:
            - {name: {{ if $gateway }}own-{{ end }}http, containerPort: {{ $publicPort }}}
            - {name: {{ if $gateway }}own-{{ end }}internal, containerPort: {{ $internalPort }}}
            - {name: metrics, containerPort: 8080}
            {{- include "fission.pprofPort" . | nindent 12 }}
          {{- include "fission.probes" (list $publicPort "/router-healthz" "/readyz") | nindent 10 }}
          {{- if $gateway }}
          {{- /* The router cuts its calls 30 seconds after its signal, so it gets that only once the gateway has drained. */}}
          lifecycle: {preStop: {httpGet: {port: 8081, path: /drained}}}
          {{- else }}
          {{- /* Calls keep arriving until every node has heard that the pod is stopping. */}}
          {{- include "fission.pauseBeforeStopping" (list $router $extra) | nindent 10 }}
          {{- end }}
          volumeMounts:
            - {name: config-volume, mountPath: /etc/config/config.yaml, subPath: config.yaml}
            {{- include "fission.coverageMount" . | nindent 12 }}
          env:
            {{- /* In dynamic mode the router sees the endpoints of static namespaces only, and starts a new pod for each call in a tenant. */}}
            {{- include "fission.engineEnv" (list . true) | nindent 12 }}
            {{- include "fission.internalAuthEnv" . | nindent 12 }}
            {{- include "fission.routerLoginEnv" . | nindent 12 }}
            {{- /* The router does not start without the round trip's settings, so null falls back to the default. */}}
            {{- include "fission.env" (dict
              "ROUTER_ROUND_TRIP_TIMEOUT" ($router.roundTrip.timeout | default "50ms")
              "ROUTER_ROUNDTRIP_TIMEOUT_EXPONENT" (include "fission.first" (list $router.roundTrip.timeoutExponent 2))
              "ROUTER_ROUND_TRIP_KEEP_ALIVE_TIME" (include "fission.first" (list $router.roundTrip.keepAliveTime "30s"))
              "ROUTER_ROUND_TRIP_DISABLE_KEEP_ALIVE" ($router.roundTrip.disableKeepAlive | default false)
              "ROUTER_ROUND_TRIP_MAX_RETRIES" (include "fission.first" (list $router.roundTrip.maxRetries 10))
              "ROUTER_ROUND_TRIP_MAX_IDLE_CONNS_PER_HOST" (include "fission.first" (list $router.roundTrip.maxIdleConnsPerHost 32))
              "ROUTER_SVC_ADDRESS_MAX_RETRIES" (include "fission.first" (list $router.svcAddressMaxRetries 5))
              "ROUTER_SVC_ADDRESS_UPDATE_TIMEOUT" (include "fission.first" (list $router.svcAddressUpdateTimeout "30s"))
              "ROUTER_UNTAP_SERVICE_TIMEOUT" (include "fission.first" (list $router.unTapServiceTimeout "3600s"))
              "ROUTER_ENDPOINTSLICE_CACHE_MODE" ($router.endpointSliceCache.mode | default "on")
              "ROUTER_ENDPOINTSLICE_ENDPOINT_LB" $endpointLB
              "ROUTER_INCREMENTAL_ROUTES" $router.incrementalRoutes
              "USE_ENCODED_PATH" ($router.useEncodedPath | default false)
              "DISPLAY_ACCESS_LOG" ($router.displayAccessLog | default false)
              "GATEWAY_API_ENABLED" .Values.gatewayAPI.enabled
              "GATEWAY_DEFAULT_PARENTREF" (.Values.gatewayAPI.defaultParentRef | default nil)
            ) | nindent 12 }}
            {{- include "fission.profilingEnv" . | nindent 12 }}
            {{- /* Large signed bodies leave several times their size as garbage. Whoever gives the router more memory has a larger heap in mind. */}}
            {{- if and $gateway (not (or (($router.resources).requests).memory (($router.resources).limits).memory)) }}
            - {name: GOMEMLIMIT, value: 224MiB}
            {{- end }}
          resources: {{ include "fission.resources" (list $router.resources "100m" "64Mi") }}
          securityContext: {{ include "fission.restricted" . }}
        {{- if $gateway }}
        {{- include "fission.gateway" (list . $endpointLB) | nindent 8 }}
        {{- end }}
        {{- include "fission.extraContainers" $extra.containers | nindent 8 }}
      {{- include "fission.engineVolumes" (list . $extra (dict "name" "config-volume" "configMap" (dict "name" "feature-config")) $bodies) | nindent 6 }}
{{- if not $router.deployAsDaemonSet }}
{{- if include "fission.routerBudget" . }}
---
{{ include "fission.disruptionBudget" (list . "router" $labels $router.podDisruptionBudget) }}
{{- end }}
{{- if $router.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
{{ include "fission.metadata" (list . "router" $labels) }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: router}
  minReplicas: {{ $router.autoscaling.minReplicas | default 1 | int }}
  maxReplicas: {{ $router.autoscaling.maxReplicas | default 3 | int }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: {{ $router.autoscaling.targetCPUUtilizationPercentage | default 80 | int }}
{{- end }}
{{- end }}
---
{{- /* The fission CLI forwards to the last port of the Service that is labelled application=fission-router, so it has just one. */}}
apiVersion: v1
kind: Service
{{ include "fission.metadata" (list . "router" $labels) }}
  {{- with $router.svcAnnotations }}
  annotations: {{ include "fission.textMap" . }}
  {{- end }}
spec:
  type: {{ .Values.routerServiceType }}
  selector: {svc: router}
  ports:
    - name: http
      port: 80
      targetPort: 8888
      {{- if and (eq .Values.routerServiceType "NodePort") .Values.routerPort }}
      nodePort: {{ int .Values.routerPort }}
      {{- end }}
---
apiVersion: v1
kind: Service
{{ include "fission.metadata" (list . "router-internal" (dict "svc" "router-internal")) }}
spec:
  type: ClusterIP
  selector: {svc: router}
  {{- if $gateway }}
  {{- /* One gateway queues all the calls of a timer, and so keeps their order. */}}
  sessionAffinity: ClientIP
  {{- end }}
  ports:
    - name: internal
      port: {{ include "fission.routerInternalPort" . }}
      targetPort: {{ include "fission.routerInternalPort" . }}
