{{- /*
The builds sidecar can only end a build by telling the builder manager that it has failed, also one that has been overtaken
or must wait for its turn. It marks the log of those, and asks for the build again once this has refused the failure.
*/}}
{{- if include "fission.multitenant" . }}
{{- $account := (.Values.extraCoreComponentPodConfig | default dict).serviceAccountName | default "fission-buildermgr" }}
{{- include "fission.policy" (list . "fission-withdrawn-builds") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [packages/status], operations: [UPDATE]}
  matchConditions:
    - name: the-builder-manager
      expression: {{ printf "request.userInfo.username == %s" (include "fission.cel.user" (list . $account)) | toJson }}
  validations:
    - expression: >-
        object.?status.?buildstatus.orValue('') != 'failed' || !object.?status.?buildlog.orValue('').contains('[build withdrawn]')
      message: this build was withdrawn and will be begun again, so it has not failed
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-withdrawn-builds") }}
{{- end }}
