apiVersion: fission.io/v1
kind: Environment
metadata:
  name: orders
spec:
  version: 3
  runtime:
    image: ghcr.io/fission/node-env
  # The one function has pods of its own.
  poolsize: 0
  terminationGracePeriod: 70
---
kind: ArchiveUploadSpec
name: orders
include: [orders.js]
---
apiVersion: fission.io/v1
kind: Package
metadata:
  name: orders
spec:
  environment:
    name: orders
  deployment:
    type: url
    url: archive://orders
---
apiVersion: fission.io/v1
kind: Function
metadata:
  name: orders
spec:
  environment:
    name: orders
  package:
    packageref:
      name: orders
  functionTimeout: 60
  InvokeStrategy:
    StrategyType: execution
    ExecutionStrategy:
      ExecutorType: newdeploy
      MinScale: 1
      MaxScale: 3
      SpecializationTimeout: 120
  podspec:
    containers:
      - name: orders
        envFrom:
          - configMapRef:
              name: settings
---
apiVersion: fission.io/v1
kind: HTTPTrigger
metadata:
  name: orders
spec:
  relativeurl: /${NAMESPACE}/orders
  methods: [GET, POST]
  functionref:
    type: name
    name: orders
