{{- $auth := .Values.internalAuth }}
{{- $login := .Values.authentication }}
{{- $webhook := .Values.webhook }}

{{- range $name, $value := dict "internalAuth.secret" $auth.secret "internalAuth.oldSecret" $auth.oldSecret "authentication.jwtSigningKey" $login.jwtSigningKey }}
{{- $text := include "fission.text" $value }}
{{- if and $text (not (trim $text)) }}
{{- fail (printf "%s is blank: give it a key, or leave it out to have one made" $name) }}
{{- end }}
{{- end }}

{{- $secret := include "fission.text" $auth.secret }}
{{- $oldSecret := include "fission.text" $auth.oldSecret }}
{{- if and $auth.enabled $auth.existingSecret (or $secret $oldSecret) }}
{{- fail "internalAuth.existingSecret cannot be combined with internalAuth.secret or oldSecret: put the keys in that Secret" }}
{{- end }}
{{- if and $auth.enabled $oldSecret (not $secret) (include "fission.secretsInCluster" .) }}
{{- fail "internalAuth.oldSecret needs internalAuth.secret when the Secrets are made in the cluster: set both, or edit the Secret fission-internal-auth" }}
{{- end }}
{{- if and $login.enabled $login.existingSecret (include "fission.text" $login.jwtSigningKey) }}
{{- fail "authentication.existingSecret cannot be combined with authentication.jwtSigningKey: put the key in that Secret" }}
{{- end }}

{{- range $name := list "caBundlePEM" "crtPEM" "keyPEM" }}
{{- $text := include "fission.pem" (get $webhook $name) }}
{{- if and $text (not (contains "-----BEGIN " $text)) }}
{{- fail (printf "webhook.%s is not PEM text: pass the file as it is, with --set-file" $name) }}
{{- end }}
{{- end }}
{{- $authority := include "fission.pem" $webhook.caBundlePEM }}
{{- $certificate := include "fission.pem" $webhook.crtPEM }}
{{- if ne (empty $certificate) (empty (include "fission.pem" $webhook.keyPEM)) }}
{{- fail "webhook.crtPEM and webhook.keyPEM go together: set both or neither" }}
{{- end }}
{{- if gt (len (compact (list $certificate $webhook.existingSecret $webhook.certManager.enabled))) 1 }}
{{- fail "the webhook's certificate has one source: choose among webhook.crtPEM, webhook.existingSecret and webhook.certManager.enabled" }}
{{- end }}
{{- if and $authority (not $certificate) (not $webhook.existingSecret) }}
{{- fail "webhook.caBundlePEM needs the certificate that it signed: set webhook.crtPEM and keyPEM, or webhook.existingSecret" }}
{{- end }}

{{- range compact (list (and $auth.enabled $auth.existingSecret) (and $login.enabled $login.existingSecret) $webhook.existingSecret) }}
{{- include "fission.checkExistingSecret" (list $ (include "fission.text" .)) }}
{{- end }}
