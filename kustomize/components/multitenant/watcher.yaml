# Code generated from the chart by `make generate`. DO NOT EDIT.
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
    istio.io/dataplane-mode: none
    sidecar.istio.io/inject: "false"
    svc: nswatcher
  name: nswatcher
  namespace: fission
spec:
  replicas: 1
  selector:
    matchLabels:
      svc: nswatcher
  template:
    metadata:
      annotations:
        checksum/blueprint: 6a0dfc103be8efd5d039b71f2261cceb5d8a548e63046d62fb44de7a31ba84f0
        prometheus.io/path: /metrics
        prometheus.io/port: "8080"
        prometheus.io/scrape: "true"
      labels:
        app.kubernetes.io/instance: fission
        app.kubernetes.io/name: fission-all
        istio.io/dataplane-mode: none
        sidecar.istio.io/inject: "false"
        svc: nswatcher
    spec:
      containers:
      - args:
        - run
        - --blueprint=/etc/nswatcher/blueprint.yaml
        - --namespace=fission
        - --static-namespaces=default
        - --static-owner=fission-nswatcher-static
        - --labels=fission.io/managed
        - --removal-strategy=track-only
        - --master-secret=fission-internal-auth
        - --workers=16
        - --purge=false
        - --network-check-ports=8888,8889
        command:
        - /nswatcher
        image: localhost/fission-nswatcher:0.2.0
        imagePullPolicy: IfNotPresent
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /healthz
            port: 8081
          periodSeconds: 10
          timeoutSeconds: 5
        name: nswatcher
        ports:
        - containerPort: 8081
          name: health
        - containerPort: 8080
          name: metrics
        readinessProbe:
          failureThreshold: 10
          httpGet:
            path: /readyz
            port: 8081
          periodSeconds: 2
          timeoutSeconds: 5
        resources:
          requests:
            cpu: 50m
            memory: 96Mi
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
        - mountPath: /etc/nswatcher
          name: blueprint
          readOnly: true
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: fission-nswatcher
      volumes:
      - configMap:
          name: fission-blueprint
        name: blueprint
