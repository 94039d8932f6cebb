# Code generated from the chart by `make generate`. DO NOT EDIT.
---
apiVersion: v1
data:
  fragment0: |-
    fission
      - --static-namespaces
  fragment1: fission:8889
  fragment2: fission/fission-kubewatcher
  fragment3: fission/fission-timer
kind: ConfigMap
metadata:
  annotations:
    config.kubernetes.io/local-config: "true"
  name: fission-namespace-fragments
