# Code generated from the chart by `make generate`. DO NOT EDIT.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - blueprint.yaml
  - doctor.yaml
  - engine-pruner.yaml
  - engine-router.yaml
  - engine-webhook.yaml
  - gateway.yaml
  - network-control-plane.yaml
  - policies-archives.yaml
  - policies-builds.yaml
  - policies-default-namespace.yaml
  - policies-deployments.yaml
  - policies-egress.yaml
  - policies-engine-guards.yaml
  - policies-engine-objects.yaml
  - policies-fence.yaml
  - policies-ingresses.yaml
  - policies-names.yaml
  - policies-port-forwards.yaml
  - policies-profiles.yaml
  - policies-queues.yaml
  - policies-references.yaml
  - policies-registration.yaml
  - policies-resources.yaml
  - policies-routes.yaml
  - policies-settings.yaml
  - policies-tenancy.yaml
  - rbac-roles.yaml
  - rbac-serviceaccounts.yaml
  - watcher.yaml
patches:
  - target: {kind: NetworkPolicy, name: functionpods-allow-internal, namespace: default}
    patch: |
      - op: replace
        path: /spec/ingress
        value:
        - from:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: fission
            podSelector:
              matchExpressions:
              - key: svc
                operator: In
                values:
                - executor
                - router
  - target: {kind: NetworkPolicy, name: builderpods-allow-buildermgr, namespace: default}
    patch: |
      - op: replace
        path: /spec/ingress
        value:
        - from:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: fission
            podSelector:
              matchLabels:
                svc: buildermgr
          ports:
          - port: 8000
            protocol: TCP
          - port: 8001
            protocol: TCP
  - target: {kind: Role, name: fission-buildermgr-static, namespace: default}
    patch: |
      - op: replace
        path: /rules/0/resources
        value:
        - functions
        - functions/status
        - packages
        - packages/status
      - op: replace
        path: /rules/0/verbs
        value:
        - update
      - op: replace
        path: /rules/1/resources
        value:
        - environments/finalizers
      - op: replace
        path: /rules/2/apiGroups/0
        value: ""
      - op: replace
        path: /rules/2/resources/0
        value: pods
      - op: replace
        path: /rules/2/verbs/0
        value: list
      - op: replace
        path: /rules/3/resources/0
        value: services
      - op: replace
        path: /rules/3/verbs
        value:
        - list
        - create
        - delete
      - op: replace
        path: /rules/4/apiGroups/0
        value: apps
      - op: replace
        path: /rules/4/resources/0
        value: deployments
      - op: replace
        path: /rules/5/verbs
        value:
        - patch
  - target: {kind: Role, name: fission-executor-static, namespace: default}
    patch: |
      - op: replace
        path: /rules
        value:
        - apiGroups:
          - fission.io
          resources:
          - packages
          verbs:
          - get
        - apiGroups:
          - fission.io
          resources:
          - packages
          verbs:
          - create
          - delete
        - apiGroups:
          - fission.io
          resources:
          - packages/status
          verbs:
          - update
        - apiGroups:
          - apps
          resources:
          - controllerrevisions
          verbs:
          - get
          - create
          - patch
          - delete
        - apiGroups:
          - fission.io
          resources:
          - functions
          verbs:
          - patch
        - apiGroups:
          - fission.io
          resources:
          - functions
          - functions/status
          verbs:
          - update
        - apiGroups:
          - fission.io
          resources:
          - environments/finalizers
          - functions/finalizers
          verbs:
          - update
        - apiGroups:
          - ""
          resources:
          - configmaps
          - secrets
          verbs:
          - get
        - apiGroups:
          - ""
          resources:
          - pods
          verbs:
          - patch
          - delete
        - apiGroups:
          - ""
          resources:
          - services
          verbs:
          - create
          - update
          - patch
          - delete
        - apiGroups:
          - ""
          resources:
          - events
          verbs:
          - list
          - watch
        - apiGroups:
          - ""
          resources:
          - pods/log
          verbs:
          - get
        - apiGroups:
          - ""
          resources:
          - events
          verbs:
          - create
        - apiGroups:
          - apps
          resources:
          - deployments
          verbs:
          - create
          - update
          - patch
          - delete
        - apiGroups:
          - apps
          resources:
          - deployments/scale
          verbs:
          - update
        - apiGroups:
          - autoscaling
          resources:
          - horizontalpodautoscalers
          verbs:
          - get
          - list
          - create
          - update
          - delete
        - apiGroups:
          - metrics.k8s.io
          resources:
          - pods
          verbs:
          - list
        - apiGroups:
          - ""
          resources:
          - configmaps
          - secrets
          verbs:
          - list
          - watch
        - apiGroups:
          - apps
          resources:
          - replicasets
          verbs:
          - list
          - watch
  - target: {kind: Role, name: fission-keda-static, namespace: default}
    patch: |
      - op: replace
        path: /rules
        value:
        - apiGroups:
          - fission.io
          resources:
          - functions
          verbs:
          - list
        - apiGroups:
          - fission.io
          resources:
          - messagequeuetriggers/finalizers
          verbs:
          - update
        - apiGroups:
          - ""
          resources:
          - secrets
          verbs:
          - get
        - apiGroups:
          - apps
          resources:
          - deployments
          verbs:
          - create
          - update
          - delete
        - apiGroups:
          - keda.sh
          resources:
          - scaledobjects
          - triggerauthentications
          verbs:
          - get
          - create
          - update
          - delete
  - target: {kind: Role, name: fission-kubewatcher-static, namespace: default}
    patch: |
      - op: replace
        path: /rules
        value:
        - apiGroups:
          - fission.io
          resources:
          - functions
          verbs:
          - list
  - target: {kind: Role, name: fission-timer-static, namespace: default}
    patch: |
      - op: replace
        path: /rules
        value:
        - apiGroups:
          - fission.io
          resources:
          - functions
          verbs:
          - list
  - target: {kind: Role, name: fission-secrets-copy, namespace: default}
    patch: |
      - op: replace
        path: /rules/0/verbs
        value:
        - get
        - list
        - watch
        - delete
  - target: {kind: Service, name: router-internal, namespace: fission}
    patch: |
      - op: add
        path: /spec/sessionAffinity
        value: ClientIP
  - target: {kind: Service, name: webhook-service, namespace: fission}
    patch: |
      - op: replace
        path: /spec/ports
        value:
        - name: https
          port: 443
          targetPort: 9443
        - name: admission
          port: 4443
          targetPort: admission
  - target: {kind: Deployment, name: buildermgr, namespace: fission}
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/env
        value:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              fieldPath: metadata.name
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              fieldPath: metadata.namespace
        - name: FISSION_BUILDER_NAMESPACE
          value: ""
        - name: FISSION_DEFAULT_NAMESPACE
          value: default
        - name: FISSION_FUNCTION_NAMESPACE
          value: ""
        - name: FISSION_RESOURCE_NAMESPACES
          value: default
        - name: FISSION_TENANCY_MODE
          value: dynamic
        - name: KUBE_CLIENT_BURST
          value: "500"
        - name: KUBE_CLIENT_QPS
          value: "200"
        - name: DEBUG_ENV
          value: "false"
        - name: OTEL_EXPORTER_OTLP_ENDPOINT
          value: ""
        - name: OTEL_EXPORTER_OTLP_INSECURE
          value: "true"
        - name: OTEL_LOGS_ENABLED
          value: "false"
        - name: OTEL_PROPAGATORS
          value: tracecontext,baggage
        - name: OTEL_TRACES_SAMPLER
          value: parentbased_traceidratio
        - name: OTEL_TRACES_SAMPLER_ARG
          value: "0.1"
        - name: FISSION_INTERNAL_AUTH_SECRET
          valueFrom:
            secretKeyRef:
              key: secret
              name: fission-internal-auth
        - name: FISSION_INTERNAL_AUTH_SECRET_OLD
          valueFrom:
            secretKeyRef:
              key: oldSecret
              name: fission-internal-auth
              optional: true
        - name: LEADER_ELECTION_ENABLED
          value: "false"
        - name: DISABLE_OWNER_REFERENCES
          value: "false"
        - name: ENABLE_ISTIO
          value: "false"
        - name: FETCHER_IMAGE
          value: ghcr.io/fission/fetcher:v1.27.0
        - name: FETCHER_IMAGE_PULL_POLICY
          value: IfNotPresent
        - name: FETCHER_MAXCPU
          value: ""
        - name: FETCHER_MAXMEM
          value: ""
        - name: FETCHER_MINCPU
          value: 10m
        - name: FETCHER_MINMEM
          value: 16Mi
        - name: HELM_RELEASE_NAME
          value: fission
        - name: HTTP_PROXY
          value: http://127.0.0.1:8092
        - name: BUILDER_IMAGE_PULL_POLICY
          value: IfNotPresent
        - name: BUILDERMGR_PACKAGE_CONCURRENCY
          value: "1000"
      - op: add
        path: /spec/template/spec/initContainers
        value:
        - args:
          - builds
          - --builder-manager-url=http://127.0.0.1:8081
          - --forward-address=127.0.0.1:8092
          - --static-namespaces=default
          - --limits={"common":{"buildTime":"15m","bytesInFlight":"128Mi","callsInFlight":"1000","callsPerSecond":"0","storedBytes":"2Gi","waitingCalls":"250"},"profiles":{},"defaultProfile":""}
          - --workers=1000
          command:
          - /nswatcher
          env:
          - name: FISSION_INTERNAL_AUTH_SECRET
            valueFrom:
              secretKeyRef:
                key: secret
                name: fission-internal-auth
          - name: FISSION_INTERNAL_AUTH_SECRET_OLD
            valueFrom:
              secretKeyRef:
                key: oldSecret
                name: fission-internal-auth
                optional: true
          image: localhost/fission-nswatcher:0.2.0
          imagePullPolicy: IfNotPresent
          name: builds
          resources:
            limits:
              cpu: "1"
              memory: 768Mi
            requests:
              cpu: 5m
              memory: 32Mi
          restartPolicy: Always
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
  - target: {kind: Deployment, name: executor, namespace: fission}
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/args/1
        value: "8887"
      - op: replace
        path: /spec/template/spec/containers/0/env
        value:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              fieldPath: metadata.name
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              fieldPath: metadata.namespace
        - name: FISSION_BUILDER_NAMESPACE
          value: ""
        - name: FISSION_DEFAULT_NAMESPACE
          value: default
        - name: FISSION_FUNCTION_NAMESPACE
          value: ""
        - name: FISSION_RESOURCE_NAMESPACES
          value: default
        - name: FISSION_TENANCY_MODE
          value: dynamic
        - name: KUBE_CLIENT_BURST
          value: "500"
        - name: KUBE_CLIENT_QPS
          value: "200"
        - name: DEBUG_ENV
          value: "false"
        - name: OTEL_EXPORTER_OTLP_ENDPOINT
          value: ""
        - name: OTEL_EXPORTER_OTLP_INSECURE
          value: "true"
        - name: OTEL_LOGS_ENABLED
          value: "false"
        - name: OTEL_PROPAGATORS
          value: tracecontext,baggage
        - name: OTEL_TRACES_SAMPLER
          value: parentbased_traceidratio
        - name: OTEL_TRACES_SAMPLER_ARG
          value: "0.1"
        - name: FISSION_INTERNAL_AUTH_SECRET
          valueFrom:
            secretKeyRef:
              key: secret
              name: fission-internal-auth
        - name: FISSION_INTERNAL_AUTH_SECRET_OLD
          valueFrom:
            secretKeyRef:
              key: oldSecret
              name: fission-internal-auth
              optional: true
        - name: LEADER_ELECTION_ENABLED
          value: "false"
        - name: DISABLE_OWNER_REFERENCES
          value: "false"
        - name: ENABLE_ISTIO
          value: "false"
        - name: FETCHER_IMAGE
          value: ghcr.io/fission/fetcher:v1.27.0
        - name: FETCHER_IMAGE_PULL_POLICY
          value: IfNotPresent
        - name: FETCHER_MAXCPU
          value: ""
        - name: FETCHER_MAXMEM
          value: ""
        - name: FETCHER_MINCPU
          value: 10m
        - name: FETCHER_MINMEM
          value: 16Mi
        - name: HELM_RELEASE_NAME
          value: fission
        - name: HTTP_PROXY
          value: http://127.0.0.1:8092
        - name: GRACEFUL_SHUTDOWN_TIMEOUT
          value: 2s
        - name: ADOPT_EXISTING_RESOURCES
          value: "false"
        - name: ENABLE_FUNCTION_SERVICES
          value: "true"
        - name: ENABLE_OCI_IMAGE_VOLUME
          value: "false"
        - name: FINALIZER_ENABLED
          value: "false"
        - name: OBJECT_REAPER_INTERVAL
          value: "5"
        - name: OCI_POOL_IDLE_REAP_TIME
          value: 5m
        - name: POD_READY_TIMEOUT
          value: 300s
        - name: RUNTIME_IMAGE_PULL_POLICY
          value: IfNotPresent
        - name: SERVICEACCOUNT_CHECK_ENABLED
          value: "false"
        - name: SERVICEACCOUNT_CHECK_INTERVAL
          value: "0"
      - op: replace
        path: /spec/template/spec/containers/0/livenessProbe/httpGet/port
        value: 8887
      - op: replace
        path: /spec/template/spec/containers/0/ports/0/containerPort
        value: 8887
      - op: replace
        path: /spec/template/spec/containers/0/readinessProbe/httpGet/port
        value: 8887
      - op: replace
        path: /spec/template/spec/containers/0/startupProbe/httpGet/port
        value: 8887
      - op: add
        path: /spec/template/spec/initContainers
        value:
        - args:
          - pools
          - --address=:8888
          - --executor-url=http://127.0.0.1:8887
          - --forward-address=127.0.0.1:8092
          - --static-namespaces=default
          - --limits={"common":{"buildTime":"15m","bytesInFlight":"128Mi","callsInFlight":"1000","callsPerSecond":"0","storedBytes":"2Gi","waitingCalls":"250"},"profiles":{},"defaultProfile":""}
          - --workload-namespaces=default
          - --function-pods={"imageVolumes":false,"istio":false,"mounts":[{"mountPath":"/userfunc","name":"userfunc"},{"mountPath":"/secrets","name":"secrets"},{"mountPath":"/configs","name":"configmaps"},{"mountPath":"/etc/podinfo","name":"podinfo"}],"owners":true,"pod":{"containers":[{"command":["/fetcher","-secret-dir","/secrets","-cfgmap-dir","/configs"],"env":[{"name":"OTEL_EXPORTER_OTLP_ENDPOINT","value":""},{"name":"OTEL_EXPORTER_OTLP_INSECURE","value":"true"},{"name":"OTEL_LOGS_ENABLED","value":"false"},{"name":"OTEL_PROPAGATORS","value":"tracecontext,baggage"},{"name":"OTEL_TRACES_SAMPLER","value":"parentbased_traceidratio"},{"name":"OTEL_TRACES_SAMPLER_ARG","value":"0.1"},{"name":"FISSION_FETCHER_KEY","valueFrom":{"secretKeyRef":{"key":"fetcherKey","name":"fission-internal-auth-keys","optional":false}}},{"name":"FISSION_FETCHER_KEY_OLD","valueFrom":{"secretKeyRef":{"key":"fetcherKeyOld","name":"fission-internal-auth-keys","optional":true}}},{"name":"FISSION_STORAGE_KEY","valueFrom":{"secretKeyRef":{"key":"storageKey","name":"fission-internal-auth-keys","optional":true}}},{"name":"FISSION_STORAGE_KEY_OLD","valueFrom":{"secretKeyRef":{"key":"storageKeyOld","name":"fission-internal-auth-keys","optional":true}}}],"image":"ghcr.io/fission/fetcher:v1.27.0","imagePullPolicy":"IfNotPresent","livenessProbe":{"failureThreshold":6,"httpGet":{"path":"/healthz","port":8000},"periodSeconds":10,"timeoutSeconds":5},"name":"fetcher","readinessProbe":{"failureThreshold":30,"httpGet":{"path":"/readiness-healthz","port":8000},"periodSeconds":1},"resources":{"limits":{},"requests":{"cpu":"10m","memory":"16Mi"}},"volumeMounts":[{"mountPath":"/userfunc","name":"userfunc"},{"mountPath":"/secrets","name":"secrets"},{"mountPath":"/configs","name":"configmaps"},{"mountPath":"/etc/podinfo","name":"podinfo"},{"mountPath":"/var/run/secrets/kubernetes.io/serviceaccount","name":"fission-fetcher-sa-token","readOnly":true}]}],"volumes":[{"emptyDir":{},"name":"userfunc"},{"emptyDir":{},"name":"secrets"},{"emptyDir":{},"name":"configmaps"},{"downwardAPI":{"items":[{"fieldRef":{"fieldPath":"metadata.name"},"path":"name"},{"fieldRef":{"fieldPath":"metadata.namespace"},"path":"namespace"}]},"name":"podinfo"},{"name":"fission-fetcher-sa-token","projected":{"sources":[{"serviceAccountToken":{"expirationSeconds":3600,"path":"token"}},{"configMap":{"items":[{"key":"ca.crt","path":"ca.crt"}],"name":"kube-root-ca.crt"}},{"downwardAPI":{"items":[{"fieldRef":{"fieldPath":"metadata.namespace"},"path":"namespace"}]}}]}}]},"pullPolicy":"IfNotPresent"}
          command:
          - /nswatcher
          env:
          - name: FISSION_INTERNAL_AUTH_SECRET
            valueFrom:
              secretKeyRef:
                key: secret
                name: fission-internal-auth
          - name: FISSION_INTERNAL_AUTH_SECRET_OLD
            valueFrom:
              secretKeyRef:
                key: oldSecret
                name: fission-internal-auth
                optional: true
          image: localhost/fission-nswatcher:0.2.0
          imagePullPolicy: IfNotPresent
          livenessProbe:
            initialDelaySeconds: 30
            tcpSocket:
              port: 8888
          name: pools
          ports:
          - containerPort: 8888
            name: proxy
          readinessProbe:
            periodSeconds: 2
            tcpSocket:
              port: 8888
          resources:
            limits:
              cpu: "1"
              memory: 1Gi
            requests:
              cpu: 10m
              memory: 56Mi
          restartPolicy: Always
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
  - target: {kind: Deployment, name: router, namespace: fission}
    patch: |
      - op: replace
        path: /spec/replicas
        value: 2
      - op: replace
        path: /spec/template/spec/containers
        value:
        - args:
          - --routerPort
          - "8884"
          - --routerInternalPort
          - "8885"
          - --executorUrl
          - http://127.0.0.1:8092
          command:
          - /fission-bundle
          env:
          - name: POD_NAME
            valueFrom:
              fieldRef:
                fieldPath: metadata.name
          - name: POD_NAMESPACE
            valueFrom:
              fieldRef:
                fieldPath: metadata.namespace
          - name: FISSION_BUILDER_NAMESPACE
            value: ""
          - name: FISSION_DEFAULT_NAMESPACE
            value: default
          - name: FISSION_FUNCTION_NAMESPACE
            value: ""
          - name: FISSION_RESOURCE_NAMESPACES
            value: default
          - name: FISSION_TENANCY_MODE
            value: cluster
          - name: KUBE_CLIENT_BURST
            value: "500"
          - name: KUBE_CLIENT_QPS
            value: "200"
          - name: DEBUG_ENV
            value: "false"
          - name: OTEL_EXPORTER_OTLP_ENDPOINT
            value: ""
          - name: OTEL_EXPORTER_OTLP_INSECURE
            value: "true"
          - name: OTEL_LOGS_ENABLED
            value: "false"
          - name: OTEL_PROPAGATORS
            value: tracecontext,baggage
          - name: OTEL_TRACES_SAMPLER
            value: parentbased_traceidratio
          - name: OTEL_TRACES_SAMPLER_ARG
            value: "0.1"
          - name: FISSION_INTERNAL_AUTH_SECRET
            valueFrom:
              secretKeyRef:
                key: secret
                name: fission-internal-auth
          - name: FISSION_INTERNAL_AUTH_SECRET_OLD
            valueFrom:
              secretKeyRef:
                key: oldSecret
                name: fission-internal-auth
                optional: true
          - name: DISPLAY_ACCESS_LOG
            value: "false"
          - name: GATEWAY_API_ENABLED
            value: "false"
          - name: ROUTER_ENDPOINTSLICE_CACHE_MODE
            value: "on"
          - name: ROUTER_ENDPOINTSLICE_ENDPOINT_LB
            value: "true"
          - name: ROUTER_INCREMENTAL_ROUTES
            value: "true"
          - name: ROUTER_ROUNDTRIP_TIMEOUT_EXPONENT
            value: "2"
          - name: ROUTER_ROUND_TRIP_DISABLE_KEEP_ALIVE
            value: "false"
          - name: ROUTER_ROUND_TRIP_KEEP_ALIVE_TIME
            value: 30s
          - name: ROUTER_ROUND_TRIP_MAX_IDLE_CONNS_PER_HOST
            value: "32"
          - name: ROUTER_ROUND_TRIP_MAX_RETRIES
            value: "10"
          - name: ROUTER_ROUND_TRIP_TIMEOUT
            value: 50ms
          - name: ROUTER_SVC_ADDRESS_MAX_RETRIES
            value: "5"
          - name: ROUTER_SVC_ADDRESS_UPDATE_TIMEOUT
            value: 30s
          - name: ROUTER_UNTAP_SERVICE_TIMEOUT
            value: 3600s
          - name: USE_ENCODED_PATH
            value: "false"
          - name: GOMEMLIMIT
            value: 224MiB
          image: ghcr.io/fission/fission-bundle:v1.27.0
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              httpGet:
                path: /drained
                port: 8081
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /router-healthz
              port: 8884
            periodSeconds: 10
            timeoutSeconds: 5
          name: router
          ports:
          - containerPort: 8884
            name: own-http
          - containerPort: 8885
            name: own-internal
          - containerPort: 8080
            name: metrics
          readinessProbe:
            failureThreshold: 10
            httpGet:
              path: /readyz
              port: 8884
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 100m
              memory: 64Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            failureThreshold: 90
            httpGet:
              path: /router-healthz
              port: 8884
            periodSeconds: 2
            timeoutSeconds: 5
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /etc/config/config.yaml
            name: config-volume
            subPath: config.yaml
        - args:
          - gateway
          - --public-address=:8888
          - --trigger-address=:8889
          - --pod-address=:8887
          - --cli-address=:8443
          - --health-address=:8081
          - --question-address=127.0.0.1:8092
          - --router-public-url=http://127.0.0.1:8884
          - --router-internal-url=http://127.0.0.1:8885
          - --successor-url=http://router-internal.fission:8889
          - --executor-url=http://executor.fission
          - --storage-url=http://storagesvc.fission
          - --static-namespaces=default
          - --ownership=prefix
          - --pod=$(POD_NAME)
          - --release-namespace=fission
          - --router-dials-pods
          - --max-calls=1500
          - --limits={"common":{"buildTime":"15m","bytesInFlight":"128Mi","callsInFlight":"1000","callsPerSecond":"0","storedBytes":"2Gi","waitingCalls":"250"},"profiles":{},"defaultProfile":""}
          command:
          - /nswatcher
          env:
          - name: POD_NAME
            valueFrom:
              fieldRef:
                fieldPath: metadata.name
          - name: FISSION_INTERNAL_AUTH_SECRET
            valueFrom:
              secretKeyRef:
                key: secret
                name: fission-internal-auth
          - name: FISSION_INTERNAL_AUTH_SECRET_OLD
            valueFrom:
              secretKeyRef:
                key: oldSecret
                name: fission-internal-auth
                optional: true
          image: localhost/fission-nswatcher:0.2.0
          imagePullPolicy: IfNotPresent
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /healthz
              port: 8081
            periodSeconds: 10
            timeoutSeconds: 5
          name: gateway
          ports:
          - containerPort: 8888
            name: http
          - containerPort: 8889
            name: internal
          - containerPort: 8887
            name: private
          - containerPort: 8443
            name: cli
          - containerPort: 8081
            name: gateway-metrics
          readinessProbe:
            failureThreshold: 10
            httpGet:
              path: /readyz
              port: 8081
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 100m
              memory: 64Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            failureThreshold: 90
            httpGet:
              path: /healthz
              port: 8081
            periodSeconds: 2
            timeoutSeconds: 5
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /tmp
            name: gateway-bodies
      - op: replace
        path: /spec/template/spec/volumes
        value:
        - configMap:
            name: feature-config
          name: config-volume
        - emptyDir:
            sizeLimit: 2560Mi
          name: gateway-bodies
      - op: add
        path: /spec/template/spec/terminationGracePeriodSeconds
        value: 300
      - op: add
        path: /spec/template/spec/topologySpreadConstraints
        value:
        - labelSelector:
            matchLabels:
              application: fission-router
              svc: router
          matchLabelKeys:
          - pod-template-hash
          maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
  - target: {kind: Deployment, name: storagesvc, namespace: fission}
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/args/1
        value: "8001"
      - op: replace
        path: /spec/template/spec/containers/0/env/6/value
        value: dynamic
      - op: replace
        path: /spec/template/spec/containers/0/env/19/name
        value: GOMEMLIMIT
      - op: replace
        path: /spec/template/spec/containers/0/env/19/value
        value: 600MiB
      - op: replace
        path: /spec/template/spec/containers/0/livenessProbe/httpGet/port
        value: 8001
      - op: replace
        path: /spec/template/spec/containers/0/readinessProbe/httpGet/port
        value: 8001
      - op: replace
        path: /spec/template/spec/containers/0/startupProbe/httpGet/port
        value: 8001
      - op: add
        path: /spec/template/spec/initContainers
        value:
        - args:
          - archives
          - --address=:8000
          - --storage-url=http://127.0.0.1:8001
          - --namespace=fission
          - --static-namespaces=default
          - --limits={"common":{"buildTime":"15m","bytesInFlight":"128Mi","callsInFlight":"1000","callsPerSecond":"0","storedBytes":"2Gi","waitingCalls":"250"},"profiles":{},"defaultProfile":""}
          - --interval=60m
          - --retention=168h
          command:
          - /nswatcher
          env:
          - name: FISSION_INTERNAL_AUTH_SECRET
            valueFrom:
              secretKeyRef:
                key: secret
                name: fission-internal-auth
          - name: FISSION_INTERNAL_AUTH_SECRET_OLD
            valueFrom:
              secretKeyRef:
                key: oldSecret
                name: fission-internal-auth
                optional: true
          image: localhost/fission-nswatcher:0.2.0
          imagePullPolicy: IfNotPresent
          name: archives
          readinessProbe:
            httpGet:
              path: /healthz
              port: 8000
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            limits:
              cpu: "1"
              memory: 384Mi
            requests:
              cpu: 10m
              memory: 32Mi
          restartPolicy: Always
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /tmp
            name: uploads
  - target: {kind: Deployment, name: webhook, namespace: fission}
    patch: |
      - op: replace
        path: /spec/replicas
        value: 2
      - op: replace
        path: /spec/template/spec/containers/0/ports
        value:
        - containerPort: 9443
          name: https
        - containerPort: 4443
          name: admission
        - containerPort: 8080
          name: metrics
      - op: add
        path: /spec/template/spec/initContainers
        value:
        - args:
          - admission
          - --port=4443
          - --certificates=/certificates
          - --ownership=prefix
          - --release-namespace=fission
          - --static-namespaces=default
          - --labels=fission.io/managed
          command:
          - /nswatcher
          image: localhost/fission-nswatcher:0.2.0
          imagePullPolicy: IfNotPresent
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /healthz
              port: 4443
              scheme: HTTPS
            initialDelaySeconds: 30
            timeoutSeconds: 5
          name: admission
          readinessProbe:
            httpGet:
              path: /readyz
              port: 4443
              scheme: HTTPS
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            limits:
              cpu: "1"
              memory: 512Mi
            requests:
              cpu: 5m
              memory: 32Mi
          restartPolicy: Always
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /certificates
            name: serving-certs
            readOnly: true
      - op: add
        path: /spec/template/spec/topologySpreadConstraints
        value:
        - labelSelector:
            matchLabels:
              application: fission-webhook
              svc: webhook-service
          matchLabelKeys:
          - pod-template-hash
          maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
  - target: {kind: Deployment, name: secrets, namespace: fission}
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/args/5
        value: --remove-master-from=default
  - target: {kind: Deployment, name: mqtrigger-keda, namespace: fission}
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/env/6/value
        value: dynamic
      - op: replace
        path: /spec/template/spec/containers/0/env/16/value
        value: http://router-private.fission
      - op: add
        path: /spec/template/spec/containers/0/livenessProbe
        value:
          failureThreshold: 12
          httpGet:
            path: /healthz
            port: 8091
          periodSeconds: 10
          timeoutSeconds: 5
      - op: add
        path: /spec/template/spec/initContainers
        value:
        - args:
          - liveness
          - --port=8091
          - --api-server=[$(KUBERNETES_SERVICE_HOST)]:$(KUBERNETES_SERVICE_PORT)
          command:
          - /nswatcher
          image: localhost/fission-nswatcher:0.2.0
          imagePullPolicy: IfNotPresent
          name: liveness
          resources:
            limits:
              cpu: 500m
              memory: 128Mi
            requests:
              cpu: 1m
              memory: 16Mi
          restartPolicy: Always
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
  - target: {kind: Deployment, name: kubewatcher, namespace: fission}
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/env/6/value
        value: dynamic
      - op: replace
        path: /spec/template/spec/containers/0/env/19/value
        value: "true"
      - op: add
        path: /spec/template/spec/containers/0/lifecycle
        value:
          preStop:
            sleep:
              seconds: 10
      - op: add
        path: /spec/template/spec/containers/0/livenessProbe
        value:
          failureThreshold: 2
          httpGet:
            path: /healthz
            port: 8091
          initialDelaySeconds: 15
          periodSeconds: 2
          terminationGracePeriodSeconds: 1
          timeoutSeconds: 5
      - op: add
        path: /spec/template/spec/initContainers
        value:
        - args:
          - liveness
          - --port=8091
          - --lease=fission/fission-kubewatcher
          command:
          - /nswatcher
          image: localhost/fission-nswatcher:0.2.0
          imagePullPolicy: IfNotPresent
          name: liveness
          resources:
            limits:
              cpu: 500m
              memory: 128Mi
            requests:
              cpu: 1m
              memory: 16Mi
          restartPolicy: Always
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
  - target: {kind: Deployment, name: timer, namespace: fission}
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/env/6/value
        value: dynamic
      - op: replace
        path: /spec/template/spec/containers/0/env/19/value
        value: "true"
      - op: add
        path: /spec/template/spec/containers/0/lifecycle
        value:
          preStop:
            sleep:
              seconds: 10
      - op: add
        path: /spec/template/spec/containers/0/livenessProbe
        value:
          failureThreshold: 2
          httpGet:
            path: /healthz
            port: 8091
          initialDelaySeconds: 15
          periodSeconds: 2
          terminationGracePeriodSeconds: 1
          timeoutSeconds: 5
      - op: add
        path: /spec/template/spec/initContainers
        value:
        - args:
          - liveness
          - --port=8091
          - --lease=fission/fission-timer
          command:
          - /nswatcher
          image: localhost/fission-nswatcher:0.2.0
          imagePullPolicy: IfNotPresent
          name: liveness
          resources:
            limits:
              cpu: 500m
              memory: 128Mi
            requests:
              cpu: 1m
              memory: 16Mi
          restartPolicy: Always
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
  - target: {kind: MutatingWebhookConfiguration, name: fission-mutating-webhooks}
    patch: |
      - op: replace
        path: /webhooks
        value:
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /mutate-fission-io-v1-package
          failurePolicy: Fail
          name: mpackage.fission.io
          rules:
          - apiGroups:
            - fission.io
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - packages
          sideEffects: None
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /defaults
              port: 4443
          failurePolicy: Fail
          matchConditions:
          - expression: request.resource.resource != 'environments' || oldObject == null
              && object.?spec.?version.orValue(0) == 3 && !has(object.spec.poolsize) &&
              !(has(object.spec.keeparchive) && has(object.spec.imagepullsecret))
            name: an-environment-has-no-pool
          - expression: request.resource.resource != 'functions' || object.?spec.?InvokeStrategy.?ExecutionStrategy.?ExecutorType.orValue('absent')
              == '' && (oldObject == null || oldObject.spec.?InvokeStrategy.?ExecutionStrategy.?ExecutorType.orValue('')
              == 'poolmgr')
            name: a-function-has-an-empty-type
          - expression: request.resource.resource != 'httptriggers' || has(object.spec)
              && object.spec.?method.orValue('') == '' && !has(object.spec.methods) && (oldObject
              == null || oldObject.spec.?methods.orValue([]) == ['GET'])
            name: a-route-has-no-method
          name: defaults.fission.io
          rules:
          - apiGroups:
            - fission.io
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - environments
            - functions
            - httptriggers
          sideEffects: NoneOnDryRun
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /concurrency
              port: 4443
          failurePolicy: Ignore
          matchConditions:
          - expression: '!(object.?spec.?concurrency.orValue(0) in [0, 500]) || object.metadata.?annotations[?''fission.io/strict-for''].hasValue()'
            name: the-concurrency-is-or-was-set
          name: concurrency.fission.io
          rules:
          - apiGroups:
            - fission.io
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - functions
          sideEffects: NoneOnDryRun
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /route-keys
              port: 4443
          failurePolicy: Fail
          matchConditions:
          - expression: oldObject.metadata.?annotations[?'fission.io/api-keys'].orValue('open').trim()
              != 'open' && !object.metadata.?annotations[?'fission.io/api-keys'].hasValue()
            name: drops-its-keys
          name: keys.routes.fission.io
          rules:
          - apiGroups:
            - fission.io
            apiVersions:
            - v1
            operations:
            - UPDATE
            resources:
            - httptriggers
          sideEffects: NoneOnDryRun
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /executor
              port: 4443
          failurePolicy: Fail
          matchConditions:
          - expression: request.userInfo.username == "system:serviceaccount:fission:fission-executor"
              && dyn(request.options).?fieldManager.orValue('') == ''
            name: from-the-executor
          - expression: object.metadata.?labels.?functionNamespace.orValue('') == request.namespace
            name: beside-its-function
          - expression: request.resource.group != 'autoscaling' || dyn(object).spec.?minReplicas.orValue(1)
              == 0
            name: an-autoscaler-of-no-pods
          name: functions.executor.fission.io
          objectSelector:
            matchExpressions:
            - key: executorType
              operator: In
              values:
              - container
              - newdeploy
          rules:
          - apiGroups:
            - apps
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - deployments
          - apiGroups:
            - ""
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - services
          - apiGroups:
            - autoscaling
            apiVersions:
            - v2
            operations:
            - UPDATE
            resources:
            - horizontalpodautoscalers
          sideEffects: NoneOnDryRun
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /pools
              port: 4443
          failurePolicy: Ignore
          matchConditions:
          - expression: request.userInfo.username == "system:serviceaccount:fission:fission-executor"
              && dyn(request.options).?fieldManager.orValue('') == ''
            name: from-the-executor
          - expression: object.metadata.?labels.?environmentNamespace.orValue('') == request.namespace
            name: beside-its-environment
          name: pools.executor.fission.io
          objectSelector:
            matchLabels:
              executorType: poolmgr
          rules:
          - apiGroups:
            - apps
            apiVersions:
            - v1
            operations:
            - UPDATE
            resources:
            - deployments
          sideEffects: NoneOnDryRun
          timeoutSeconds: 3
  - target: {kind: ValidatingAdmissionPolicy, name: fission-route-keys-fission}
    patch: |
      - op: replace
        path: /spec/validations
        value:
        - expression: size(variables.entries) <= 32
          message: a route may have 32 keys; revoke one first
        - expression: object.metadata.annotations['fission.io/api-keys'].trim() == 'open'
            || variables.entries.all(entry, entry.matches('^[A-Za-z0-9][-._A-Za-z0-9]{0,62}=sha256:[0-9a-fA-F]{64}(@[-+:.0-9TZ]{1,40})?$'))
          message: the annotation fission.io/api-keys holds hashes, never keys; write NAME=sha256:HEX
            for each key, apart by commas, where HEX is what `printf %s "$KEY" | sha256sum`
            prints, or write open for a route that wants no key
      - op: add
        path: /spec/variables
        value:
        - expression: object.metadata.annotations['fission.io/api-keys'].findAll('[^,\\s]+',
            33)
          name: entries
  - target: {kind: ValidatingAdmissionPolicyBinding, name: fission-route-keys-fission}
    patch: |
      - op: remove
        path: /spec/matchResources
  - target: {kind: ValidatingAdmissionPolicyBinding, name: fission-weights-fission}
    patch: |
      - op: remove
        path: /spec/matchResources
  - target: {kind: ValidatingWebhookConfiguration, name: fission-validating-webhooks}
    patch: |
      - op: replace
        path: /webhooks
        value:
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /validate-fission-io-v1-environment
          failurePolicy: Fail
          name: venvironment.fission.io
          rules:
          - apiGroups:
            - fission.io
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - environments
          sideEffects: None
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /validate-fission-io-v1-function
          failurePolicy: Fail
          name: vfunction.fission.io
          rules:
          - apiGroups:
            - fission.io
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - functions
          sideEffects: None
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /validate-fission-io-v1-kuberneteswatchtrigger
          failurePolicy: Fail
          name: vkuberneteswatchtrigger.fission.io
          rules:
          - apiGroups:
            - fission.io
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - kuberneteswatchtriggers
          sideEffects: None
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /validate-fission-io-v1-messagequeuetrigger
          failurePolicy: Fail
          name: vmessagequeuetrigger.fission.io
          rules:
          - apiGroups:
            - fission.io
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - messagequeuetriggers
          sideEffects: None
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /validate-fission-io-v1-package
          failurePolicy: Fail
          name: vpackage.fission.io
          rules:
          - apiGroups:
            - fission.io
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - packages
          sideEffects: None
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /claims
              port: 4443
          failurePolicy: Ignore
          matchConditions:
          - expression: '["fission.io/managed"].exists(key, object.metadata.?labels[?key].orValue('''')
              == ''true'' && (oldObject == null || oldObject.metadata.?labels[?key].orValue('''')
              != ''true''))'
            name: becomes-a-tenant
          name: labels.claims.fission.io
          rules:
          - apiGroups:
            - ""
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - namespaces
          sideEffects: NoneOnDryRun
          timeoutSeconds: 2
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /claims
              port: 4443
          failurePolicy: Fail
          matchConditions:
          - expression: |-
              ['fission.io/route-prefixes', 'fission.io/route-hosts'].exists(key,
                object.metadata.?annotations[?key].orValue('').split(',').exists(entry, entry.trim() != '' && (oldObject == null ||
                  !oldObject.metadata.?annotations[?key].orValue('').split(',').exists(old, old.trim() == entry.trim()))))
            name: gains-a-grant
          - expression: '!["fission.io/managed"].exists(key, object.metadata.?labels[?key].orValue('''')
              == ''true'' && (oldObject == null || oldObject.metadata.?labels[?key].orValue('''')
              != ''true''))'
            name: does-not-become-a-tenant
          name: grants.claims.fission.io
          rules:
          - apiGroups:
            - ""
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - namespaces
          sideEffects: NoneOnDryRun
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /claims
              port: 4443
          failurePolicy: Fail
          matchConditions:
          - expression: |-
              oldObject == null || has(object.spec.corsConfig) && !has(oldObject.spec.corsConfig) ||
              [
                dyn(object.spec.?host.orValue('')),
                dyn(object.spec.?relativeurl.orValue('')),
                dyn(object.spec.?prefix.orValue('')),
                dyn(object.spec.?method.orValue('')),
                dyn(object.spec.?ingressconfig.?host.orValue('')),
                dyn(object.spec.?ingressconfig.?path.orValue('')),
                dyn(object.spec.?ingressconfig.?tls.orValue('')),
                dyn(object.spec.?methods.orValue([])),
                dyn(object.spec.?createingress.orValue(false)),
                dyn(object.spec.?routeConfig.orValue({})),
                dyn(object.spec.?ingressconfig.?annotations.orValue(null) == null ? {} : object.spec.ingressconfig.annotations)
              ] !=
              [
                dyn(oldObject.spec.?host.orValue('')),
                dyn(oldObject.spec.?relativeurl.orValue('')),
                dyn(oldObject.spec.?prefix.orValue('')),
                dyn(oldObject.spec.?method.orValue('')),
                dyn(oldObject.spec.?ingressconfig.?host.orValue('')),
                dyn(oldObject.spec.?ingressconfig.?path.orValue('')),
                dyn(oldObject.spec.?ingressconfig.?tls.orValue('')),
                dyn(oldObject.spec.?methods.orValue([])),
                dyn(oldObject.spec.?createingress.orValue(false)),
                dyn(oldObject.spec.?routeConfig.orValue({})),
                dyn(oldObject.spec.?ingressconfig.?annotations.orValue(null) == null ? {} : oldObject.spec.ingressconfig.annotations)
              ]
            name: route-changes
          name: triggers.claims.fission.io
          rules:
          - apiGroups:
            - fission.io
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - httptriggers
          sideEffects: NoneOnDryRun
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /claims
              port: 4443
          failurePolicy: Fail
          matchConditions:
          - expression: oldObject == null || object.?spec != oldObject.?spec
            name: spec-changes
          name: ingresses.claims.fission.io
          namespaceSelector:
            matchExpressions:
            - key: kubernetes.io/metadata.name
              operator: NotIn
              values:
              - default
            matchLabels:
              fission.io/served: "true"
          rules:
          - apiGroups:
            - networking.k8s.io
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - ingresses
          - apiGroups:
            - gateway.networking.k8s.io
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - httproutes
          sideEffects: NoneOnDryRun
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /pool-deletions
              port: 4443
          failurePolicy: Ignore
          matchConditions:
          - expression: request.userInfo.username == "system:serviceaccount:fission:fission-executor"
              && !has(dyn(request.options).preconditions)
            name: from-the-executor
          name: pools.executor.fission.io
          objectSelector:
            matchExpressions:
            - key: ociImageHash
              operator: DoesNotExist
            matchLabels:
              executorType: poolmgr
          rules:
          - apiGroups:
            - apps
            apiVersions:
            - v1
            operations:
            - DELETE
            resources:
            - deployments
          sideEffects: NoneOnDryRun
          timeoutSeconds: 3
        - admissionReviewVersions:
          - v1
          clientConfig:
            service:
              name: webhook-service
              namespace: fission
              path: /pool-resources
              port: 4443
          failurePolicy: Fail
          matchConditions:
          - expression: object.?spec.?InvokeStrategy.?ExecutionStrategy.?ExecutorType.orValue('poolmgr')
              == 'poolmgr' && size(object.?spec.?resources.?requests.orValue({})) + size(object.?spec.?resources.?limits.orValue({}))
              > 0 && (oldObject == null || object.spec.?resources != oldObject.spec.?resources)
            name: a-pool-function-gets-resources
          name: resources.functions.fission.io
          namespaceSelector:
            matchExpressions:
            - key: kubernetes.io/metadata.name
              operator: NotIn
              values:
              - default
          rules:
          - apiGroups:
            - fission.io
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - functions
          sideEffects: NoneOnDryRun
  - target: {kind: Role, name: fission-router-static, namespace: default}
    patch: |
      $patch: delete
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: {name: "fission-router-static"}
  - target: {kind: Role, name: fission-storagesvc-static, namespace: default}
    patch: |
      $patch: delete
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: {name: "fission-storagesvc-static"}
  - target: {kind: RoleBinding, name: fission-router-static, namespace: default}
    patch: |
      $patch: delete
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: {name: "fission-router-static"}
  - target: {kind: RoleBinding, name: fission-storagesvc-static, namespace: default}
    patch: |
      $patch: delete
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: {name: "fission-storagesvc-static"}
  - target: {kind: ValidatingAdmissionPolicy, name: fission-derived-names-fission}
    patch: |
      $patch: delete
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: {name: "fission-derived-names-fission"}
  - target: {kind: ValidatingAdmissionPolicy, name: fission-queue-triggers-fission}
    patch: |
      $patch: delete
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: {name: "fission-queue-triggers-fission"}
  - target: {kind: ValidatingAdmissionPolicy, name: fission-references-fission}
    patch: |
      $patch: delete
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: {name: "fission-references-fission"}
  - target: {kind: ValidatingAdmissionPolicy, name: fission-resources-fission}
    patch: |
      $patch: delete
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: {name: "fission-resources-fission"}
  - target: {kind: ValidatingAdmissionPolicyBinding, name: fission-derived-names-fission}
    patch: |
      $patch: delete
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata: {name: "fission-derived-names-fission"}
  - target: {kind: ValidatingAdmissionPolicyBinding, name: fission-queue-triggers-fission}
    patch: |
      $patch: delete
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata: {name: "fission-queue-triggers-fission"}
  - target: {kind: ValidatingAdmissionPolicyBinding, name: fission-references-fission}
    patch: |
      $patch: delete
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata: {name: "fission-references-fission"}
  - target: {kind: ValidatingAdmissionPolicyBinding, name: fission-resources-fission}
    patch: |
      $patch: delete
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata: {name: "fission-resources-fission"}
