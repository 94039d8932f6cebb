{{- include "fission.rbac" . }}
