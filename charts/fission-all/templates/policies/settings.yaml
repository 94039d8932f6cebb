{{- /*
Settings that the engine would accept and ignore. Each rule has a condition on "it", and says what to write instead. An
object that was already at fault may still be updated.
*/}}
{{- define "fission.ignoredSettings" }}
{{- $strategy := "it.spec.?InvokeStrategy.?ExecutionStrategy" }}
{{- $type := print $strategy ".?ExecutorType.orValue('poolmgr')" }}
{{- $runtime := "[string(it.metadata.name), string(it.spec.runtime.?container.?name.orValue('')), 'fetcher']" }}
functions:
  - when: {{ $type }} == 'poolmgr' && has(it.spec.podspec)
    say: >-
      a pool's pods start before they know their function, so spec.podspec would have no effect; put it into spec.runtime.podspec
      of the Environment, or give the function pods of its own with the executor type newdeploy
  - when: >-
      {{ $type }} == 'poolmgr' && ({{ $strategy }}.?MinScale.orValue(0) > 0 || {{ $strategy }}.?MaxScale.orValue(0) > 1 ||
      size({{ $strategy }}.?hpaMetrics.orValue([])) > 0 || {{ $strategy }}.?hpaBehavior.hasValue())
    say: >-
      a pool function has no autoscaler, so MinScale, MaxScale, hpaMetrics and hpaBehavior would have no effect; use spec.retainPods
      and spec.concurrency, or the executor type newdeploy
  - when: {{ $type }} != 'poolmgr' && (it.spec.?requestsPerPod.orValue(0) > 1 || it.spec.?retainPods.orValue(0) > 0 || it.spec.?onceOnly.orValue(false))
    say: >-
      only a pool function heeds spec.requestsPerPod, spec.retainPods and spec.onceOnly; remove them, and set MinScale to keep pods
      running, or use the executor type poolmgr
  {{- /* Fission's CLI always writes 500. */}}
  - when: >-
      {{ $type }} != 'poolmgr' && !(it.spec.?concurrency.orValue(0) in [0, 500]) && it.spec.concurrency < {{ $strategy }}.?MaxScale.orValue(0)
    say: only a pool function's pods are bounded by spec.concurrency; remove it, and set MaxScale instead
  - when: >-
      {{ $type }} == 'newdeploy' && it.spec.?podspec.?containers.orValue([]).exists(container, container.?image.orValue('') == '' &&
      !(container.name in [string(it.metadata.name), string(it.spec.?environment.?name.orValue('')), 'fetcher']))
    say: in spec.podspec.containers, give the container that runs the code the Function's name; any other needs an image
environments:
  - when: it.spec.?allowedFunctionsPerContainer.orValue('') == 'infinite'
    say: >-
      a pod that all functions share never loads new code or Secrets, and no version could be tried apart from callers; remove
      spec.allowedFunctionsPerContainer, and raise a function's spec.requestsPerPod to serve many calls in one pod
  - when: >-
      it.spec.runtime.?podspec.?containers.orValue([]).exists(container, container.?image.orValue('') == '' && !(container.name in {{ $runtime }}))
    say: in spec.runtime.podspec.containers, give the container that runs the code the Environment's name; any other needs an image
  - when: >-
      it.spec.?builder.?podspec.?containers.orValue([]).exists(container, container.?image.orValue('') == '' &&
      !(container.name in ['builder', string(it.spec.builder.?container.?name.orValue('')), 'fetcher']))
    say: in spec.builder.podspec.containers, give the container that builds the name builder; any other needs an image
  {{- /* Fission's CLI writes 3 whatever the version. */}}
  - when: it.spec.version < 3 && !(it.spec.?poolsize.orValue(0) in [0, 3])
    say: below spec.version 3 a pool always has three pods; write version 3, which runs the same images as 2, or remove spec.poolsize
  - when: it.spec.version < 2 && it.spec.?builder.?image.orValue('') != ''
    say: an Environment of spec.version 1 gets no builder; write version 3, or remove spec.builder
  {{- if not .Values.enableIstio }}
  - when: it.spec.?allowAccessToExternalNetwork.orValue(false)
    say: >-
      spec.allowAccessToExternalNetwork only leaves out Istio's sidecar, and this release does not use Istio; remove it, since
      the tenant's profile says where functions may connect
  {{- end }}
httptriggers:
  - when: it.spec.?keepPrefix.orValue(false) && it.spec.?prefix.orValue('') == ''
    say: spec.keepPrefix has no effect without spec.prefix; remove it
messagequeuetriggers:
  - when: >-
      it.spec.?mqtkind.orValue('') == 'fission' && (has(it.spec.podspec) || size(it.spec.?metadata.orValue({})) > 0 || it.spec.?secret.orValue('') != '')
    say: >-
      the release's own consumer reads this queue, so spec.podspec, spec.metadata and spec.secret would have no effect; remove them,
      or write mqtkind keda
{{- end }}

{{- if include "fission.multitenant" . }}
{{- range $resource, $rules := include "fission.ignoredSettings" . | fromYaml }}
{{- $name := print "fission-settings-" $resource }}
{{- include "fission.policy" (list $ $name) }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [{{ $resource }}], operations: [CREATE, UPDATE]}
  validations:
    {{- range $rules }}
    - expression: {{ printf "[object, oldObject].map(it, it != null && (%s)) != [true, false]" .when | quote }}
      message: {{ quote .say }}
    {{- end }}
{{- include "fission.policy.binding" (dict "root" $ "policy" $name) }}
  matchResources:
    namespaceSelector:
      matchExpressions:
        - {{ include "fission.policy.notStatic" $ }}
{{- end }}
{{- end }}
