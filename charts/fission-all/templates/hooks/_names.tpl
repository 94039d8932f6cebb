{{/* fission.hookName takes (list ROOT PURPOSE). The purpose is added after the cut, so that a long release name cannot make two names equal. */}}
{{- define "fission.hookName" -}}
{{- printf "%s-%s" (first .).Release.Name (include "fission.name" (first .)) | trunc 40 | trimAll "-." }}-{{ last . -}}
{{- end }}
