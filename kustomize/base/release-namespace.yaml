# Code generated from the chart by `make generate`. DO NOT EDIT.
---
apiVersion: v1
kind: Namespace
metadata:
  name: fission
