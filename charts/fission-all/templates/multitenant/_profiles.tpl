{{/* The names of one profile's pull secrets, as JSON. An entry is a name, or {name: NAME} as in a pod spec. */}}
{{- define "fission.profile.pullSecrets" -}}
{{- $names := list -}}
{{- range (. | default dict).imagePullSecrets -}}
{{- if kindIs "map" . }}{{ $names = append $names (include "fission.text" .name) }}{{ else }}{{ $names = append $names (include "fission.text" .) }}{{ end -}}
{{- end -}}
{{- toJson (uniq $names) -}}
{{- end -}}

{{/* The pull secrets of all profiles, as JSON. The watcher may copy these into tenants, so none may be a key of the release. */}}
{{- define "fission.profiles.pullSecrets" -}}
{{- $private := list "fission-internal-auth" "fission-internal-auth-keys" (include "fission.masterSecretName" .) (include "fission.webhookSecretName" .) (include "fission.routerSecretName" .) (include "fission.signingKeySecretName" .) -}}
{{- $names := list -}}
{{- range $profile, $settings := .Values.multitenant.profiles -}}
{{- range include "fission.profile.pullSecrets" $settings | fromJsonArray -}}
{{- if not (regexMatch "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$" . | and (le (len .) 253)) -}}
{{- fail (printf "multitenant.profiles.%s.imagePullSecrets: %q is not the name of a Secret" $profile .) -}}
{{- end -}}
{{- if has . $private -}}
{{- fail (printf "multitenant.profiles.%s.imagePullSecrets: %q holds keys of the release and must not be copied to tenants" $profile .) -}}
{{- end -}}
{{- $names = append $names . -}}
{{- end -}}
{{- end -}}
{{- $names | uniq | sortAlpha | toJson -}}
{{- end -}}

{{/* The namespace selectors that find a profile's tenants, as YAML. Takes (list ROOT PROFILE). */}}
{{- define "fission.profile.selectors" -}}
named:
  matchLabels: {fission.io/served: "true", fission.io/profile: {{ last . | quote }}}
{{- if eq (last .) (include "fission.text" (first .).Values.multitenant.defaultProfile) }}
default:
  matchLabels: {fission.io/served: "true"}
  matchExpressions:
    - {key: fission.io/profile, operator: DoesNotExist}
blank:
  matchLabels: {fission.io/served: "true", fission.io/profile: ""}
{{- end }}
{{- end -}}

{{/*
Bindings of a policy to the tenants whose profile is not in the values. Takes (list ROOT POLICY).
The watcher notes the default profile on the tenants that follow it, and that counts while no other is the default.
*/}}
{{- define "fission.profiles.bindUnknown" -}}
{{- $root := first . }}
{{- $names := append (keys ($root.Values.multitenant.profiles | default dict) | sortAlpha) "paused" }}
{{- $labels := dict "named" "fission.io/profile" }}
{{- if not (include "fission.text" $root.Values.multitenant.defaultProfile) }}{{ $_ := set $labels "default" "fission.io/default-profile" }}{{ end }}
{{- range $suffix, $label := $labels }}
{{- include "fission.policy.binding" (dict "root" $root "policy" (last $) "name" (printf "%s-%s" (last $) $suffix)) }}
  matchResources:
    namespaceSelector:
      matchLabels: {fission.io/served: "true"}
      matchExpressions:
        - {key: {{ $label }}, operator: Exists}
        - {key: {{ $label }}, operator: NotIn, values: {{ append $names "" | toJson }}}
        {{- if eq $suffix "default" }}
        - {key: fission.io/profile, operator: NotIn, values: {{ toJson $names }}}
        {{- end }}
{{- end }}
{{- end -}}

{{/*
Bindings of a policy to the paused tenants. Takes (list ROOT POLICY). A pause is over only when the watcher has put the
tenant's profile back and taken its note off, because until then that profile's rules do not find the tenant.
*/}}
{{- define "fission.profiles.bindPaused" -}}
{{- range $suffix, $requirement := dict "paused" "{key: fission.io/profile, operator: In, values: [paused]}" "resuming" "{key: fission.io/paused-from, operator: Exists}, {key: fission.io/profile, operator: NotIn, values: [paused]}" }}
{{- include "fission.policy.binding" (dict "root" (first $) "policy" (last $) "name" (printf "%s-%s" (last $) $suffix)) }}
  matchResources:
    namespaceSelector:
      matchLabels: {fission.io/served: "true"}
      matchExpressions: [{{ $requirement }}]
{{- end }}
{{- end -}}

{{/* The pools sidecar's flags for the profiles that sleep, as a YAML list. Empty if none does. */}}
{{- define "fission.profiles.sleepFlags" -}}
{{- range $name, $settings := .Values.multitenant.profiles }}
{{- with ($settings).sleepAfter }}
{{- if regexMatch "[1-9]" . }}
- {{ printf "--sleep-after=%s=%s" $name . | quote }}
{{- if eq $name (include "fission.text" $.Values.multitenant.defaultProfile) }}
- {{ printf "--default-profile=%s" $name | quote }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- end -}}

{{/* The blueprint's "profiles", "defaultProfile" and "podSecurity". Objects have one name in all profiles, so that a change of profile is an update with no gap. */}}
{{- define "fission.profiles" -}}
{{- $profiles := dict -}}
{{- range $name, $settings := .Values.multitenant.profiles -}}
  {{- $settings = $settings | default dict -}}
  {{- if not (regexMatch "^[A-Za-z0-9]([-_.A-Za-z0-9]{0,61}[A-Za-z0-9])?$" $name) -}}
    {{- fail (printf "multitenant.profiles: %q cannot be the value of the label fission.io/profile; use at most 63 letters, digits, '-', '_' and '.'" $name) -}}
  {{- end -}}
  {{- if eq $name "paused" -}}
    {{- fail "multitenant.profiles.paused has the name of the built-in profile, which stops a tenant. Delete the key; or give yours another name, and relabel its tenants first" -}}
  {{- end -}}
  {{- $objects := list -}}
  {{- range $key, $kind := dict "limitRange" "LimitRange" "resourceQuota" "ResourceQuota" -}}
    {{- with get $settings $key -}}
      {{- $objects = append $objects (dict "apiVersion" "v1" "kind" $kind "metadata" (dict "name" "fission-profile") "spec" .) -}}
    {{- end -}}
  {{- end -}}
  {{- if kindIs "slice" $settings.egress -}}
    {{- $objects = concat $objects (include "fission.egress.policies" (list $ $settings.egress) | fromYamlArray) -}}
  {{- end -}}
  {{- with $settings.podSecurity -}}
    {{- if not (has . (list "privileged" "baseline" "restricted")) -}}
      {{- fail (printf "multitenant.profiles.%s.podSecurity is %q; use privileged, baseline or restricted" $name (toString .)) -}}
    {{- end -}}
    {{- if and (eq . "privileged") (include "fission.podSecurityFloor" $) -}}
      {{- fail (printf "multitenant.profiles.%s.podSecurity is privileged, but multitenant.podSecurity holds every tenant to %s. Drop the key; or set multitenant.podSecurity=privileged, and give the other profiles, a defaultProfile among them, a podSecurity of their own" $name (include "fission.podSecurityFloor" $)) -}}
    {{- end -}}
  {{- end -}}
  {{- $pullSecrets := include "fission.profile.pullSecrets" $settings | fromJsonArray -}}
  {{- $_ := set $profiles $name (merge (dict "objects" $objects)
    (ternary (dict "podSecurity" $settings.podSecurity) dict (not (empty $settings.podSecurity)))
    (ternary (dict "imagePullSecrets" $pullSecrets) dict (not (empty $pullSecrets)))) -}}
{{- end -}}
{{- /* A ConfigMap holds 1 MiB, and the rest of the blueprint needs a little of it. */ -}}
{{- if gt (toYaml $profiles | indent 2 | len) 1000000 -}}
{{- fail "multitenant.profiles comes to more than 1,000,000 bytes of objects, which the ConfigMap fission-blueprint cannot hold" -}}
{{- end -}}
{{- with $profiles }}
profiles: {{- toYaml . | nindent 2 }}
{{- end -}}
{{- with include "fission.text" .Values.multitenant.defaultProfile -}}
{{- if not (hasKey $profiles .) -}}
{{- fail (printf "multitenant.defaultProfile is %q, but multitenant.profiles has only %s" . (keys $profiles | sortAlpha | toJson)) -}}
{{- end }}
defaultProfile: {{ quote . }}
{{- end -}}
{{- with include "fission.podSecurityFloor" . }}
podSecurity: {{ . }}
{{- end -}}
{{- end -}}

{{/*
The weakest Pod Security level of every tenant, or nothing when the release has opted out. Only "privileged" opts out,
because `helm upgrade --reuse-values` brings the empty default of an earlier chart.
*/}}
{{- define "fission.podSecurityFloor" -}}
{{- $level := .Values.multitenant.podSecurity | default "baseline" -}}
{{- if ne $level "privileged" }}{{ $level }}{{ end -}}
{{- end -}}
