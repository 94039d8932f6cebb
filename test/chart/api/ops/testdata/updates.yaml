# Each case gets its command's objects anew, and runs the command on the one called "named".
# "before" and "after" are merge patches of the objects, and "spec" is short for that of the named object's spec.
# $NS is the tenant, $NAME the named object, and $VERSION the Package's resource version after the command.
environment update:
  objects:
    named:
      kind: Environment
      metadata: &metadata {name: $NAME, labels: {team: a, tier: gold}, annotations: {note: a, owner: me}}
      spec:
        version: 3
        runtime:
          image: one
          container: {name: main, env: [{name: A, value: a}, {name: KEY, valueFrom: {secretKeyRef: {name: keys, key: key}}}]}
          podspec: {containers: [{name: main}], nodeSelector: {disk: fast}}
        builder: {image: builder, command: build, container: {name: builder, env: [{name: B, value: b}]}}
        allowedFunctionsPerContainer: single
        resources: &resources {requests: {cpu: 100m, memory: 64Mi, ephemeral-storage: 1Gi}, limits: {cpu: 500m, memory: 256Mi}}
        poolsize: 2
        terminationGracePeriod: 9
        keeparchive: true
        imagepullsecret: pull
  cases:
    - {run: --image two, spec: {runtime: {image: two}}}
    - {run: --poolsize 5, spec: {poolsize: 5}}
    - {run: --poolsize 0, spec: {poolsize: 0}}
    - {run: --builder two, spec: {builder: {image: two}}}
    - {run: --buildcmd make, spec: {builder: {command: make}}}
    - {run: --imagepullsecret two, spec: {imagepullsecret: two}}
    - &mincpu {run: --mincpu 200, spec: {resources: {requests: {cpu: 200m}}}}
    - &maxcpu {run: --maxcpu 900, spec: {resources: {limits: {cpu: 900m}}}}
    - &minmemory {run: --minmemory 128, spec: {resources: {requests: {memory: 128Mi}}}}
    - &maxmemory {run: --maxmemory 512, spec: {resources: {limits: {memory: 512Mi}}}}
    - &nolimit {run: --minmemory 128, before: {named: {spec: {resources: {limits: null}}}}, spec: {resources: {requests: {memory: 128Mi}}}}
    - &labels {run: --labels team=b, after: {named: {metadata: {labels: {team: b}}}}}
    - &annotation {run: --annotation example.com/new=b, after: {named: {metadata: {annotations: {example.com/new: b}}}}}
    - {run: --mincpu 600, refused: limit}
    - {run: --graceperiod 2, spec: {terminationGracePeriod: 2}}
    - {run: --graceperiod 0, spec: {terminationGracePeriod: 0}}
    - {run: --image two, before: {named: {spec: {terminationGracePeriod: 0}}}, spec: {runtime: {image: two}}}
    - {run: --keeparchive=false, spec: {keeparchive: false}}
    - {run: --externalnetwork=false}
    - {run: --externalnetwork, refused: does not use Istio}
    - run: --runtime-env A=b --runtime-env C=c
      spec: {runtime: {container: {env: [{name: A, value: b}, {name: KEY, valueFrom: {secretKeyRef: {name: keys, key: key}}}, {name: C, value: c}]}}}
    - {run: --runtime-env KEY=, spec: {runtime: {container: {env: [{name: A, value: a}]}}}}
    - run: --runtime-env A=b
      before: {named: {spec: {runtime: {container: null, podspec: null}}}}
      spec: {runtime: {container: {name: "", resources: {}, env: [{name: A, value: b}]}}}
    - {run: --envns $NS}

package update:
  objects:
    named: &package
      kind: Package
      metadata: *metadata
      spec:
        environment: {namespace: $NS, name: one}
        source: {type: url, url: "http://127.0.0.1/source", checksum: {type: sha256, sum: aa}}
        deployment: {type: url, url: "http://127.0.0.1/built", checksum: {type: sha256, sum: bb}}
        buildcmd: build
      status: {buildstatus: succeeded, buildlog: done}
    function: &function
      kind: Function
      metadata: *metadata
      spec:
        environment: {namespace: $NS, name: one}
        package: {functionName: main, packageref: {namespace: $NS, name: $NAME, resourceversion: "1"}}
        secrets: [{namespace: $NS, name: one}]
        configmaps: [{namespace: $NS, name: one}]
        resources: *resources
        InvokeStrategy:
          StrategyType: execution
          ExecutionStrategy: &strategy
            ExecutorType: newdeploy
            MinScale: 2
            MaxScale: 5
            TargetCPUPercent: 60
            SpecializationTimeout: 30
            hpaMetrics:
              - &memory {type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 70}}}
              - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}
            hpaBehavior: {scaleDown: {stabilizationWindowSeconds: 30}}
        functionTimeout: 45
        idletimeout: 200
        streaming: {protocol: sse, idleTimeoutSeconds: 20, maxDurationSeconds: 90}
        tool: {description: one, toolName: $NS_$NAME, inputSchema: {type: object}}
        concurrency: 17
        podspec: {containers: [{name: side, image: one}], nodeSelector: {disk: fast}}
  cases:
    - {run: --env two, spec: {environment: {name: two}}, after: {named: &pending {status: {buildstatus: pending}}, function: &follows {spec: {package: {packageref: {resourceversion: $VERSION}}}}}}
    - {run: --buildcmd make, spec: {buildcmd: make}, after: {named: *pending, function: *follows}}
    - {run: --code code.txt, spec: &code {deployment: {type: literal, literal: Y29kZQ==, url: null, checksum: {type: null, sum: null}}}, after: {function: *follows}}
    - {run: --deployarchive http://127.0.0.1/two --insecure, spec: &deploy {deployment: {url: "http://127.0.0.1/two", checksum: {type: null, sum: null}}}, after: {function: *follows}}
    - {run: --sourcearchive http://127.0.0.1/two --insecure, spec: &source {source: {url: "http://127.0.0.1/two", checksum: {type: null, sum: null}}}, after: {named: *pending, function: *follows}}
    - {run: --srcchecksum cc, spec: {source: {checksum: {sum: cc}}}, after: {function: *follows}}
    - {run: --deploychecksum cc, spec: {deployment: {checksum: {sum: cc}}}, after: {function: *follows}}
    - {run: --oci example.com/two:2, spec: &oci {deployment: {type: oci, url: null, checksum: null, oci: {image: "example.com/two:2"}}}, after: {function: *follows}}
    - run: --oci example.com/two:2
      before:
        named:
          spec:
            source: null
            deployment:
              type: oci
              url: null
              checksum: null
              oci: {image: "example.com/one:1", subPath: app, imagePullSecrets: [{name: pull}], digest: "sha256:0000000000000000000000000000000000000000000000000000000000000000"}
      spec: {deployment: {oci: {image: "example.com/two:2", digest: null}}}
      after: {function: *follows}
    - {run: --insecure}
    - {run: --force}
    - {run: --pkgns $NS}

function update:
  objects:
    named: *function
    package: *package
    spare: {kind: Package, metadata: {name: $NAME-spare}, spec: {environment: {namespace: $NS, name: two}, deployment: {type: literal, literal: Y29kZQ==}}}
    sibling:
      kind: Function
      metadata: {name: $NAME-sibling}
      spec:
        environment: {namespace: $NS, name: one}
        package: {packageref: {namespace: $NS, name: unrelated, resourceversion: "1"}}
        InvokeStrategy: {ExecutionStrategy: {ExecutorType: poolmgr}}
  cases:
    - *mincpu
    - *maxcpu
    - *minmemory
    - *maxmemory
    - *nolimit
    - *labels
    - *annotation
    - &secret {run: --secret two, spec: {secrets: [{namespace: $NS, name: two}]}}
    - &configmap {run: --configmap two, spec: {configmaps: [{namespace: $NS, name: two}]}}
    - &fntimeout {run: --fntimeout 50, spec: {functionTimeout: 50}}
    - &idletimeout {run: --idletimeout 0, spec: {idletimeout: 0}}
    - &minscale {run: --minscale 0, spec: {InvokeStrategy: {ExecutionStrategy: {MinScale: 0}}}}
    - &maxscale {run: --maxscale 9, spec: {InvokeStrategy: {ExecutionStrategy: {MaxScale: 9}}}}
    - &targetcpu
      run: --targetcpu 40
      spec:
        InvokeStrategy:
          ExecutionStrategy: {TargetCPUPercent: null, hpaMetrics: [*memory, {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 40}}}]}
    - &spec {run: --spec, refused: edit the function's file}
    - {run: --fns $NS}
    - {run: --entrypoint other, spec: {package: {functionName: other}}}
    - {run: --pkgname $NAME-spare, spec: {environment: {name: two}, package: {packageref: {name: $NAME-spare, resourceversion: $SPARE}}}}
    # A function that changes its executor loses the settings that only the old one heeds, but not its podspec.
    - run: --executortype poolmgr
      before: {named: {spec: {podspec: null}}}
      spec: {InvokeStrategy: &unscaled {ExecutionStrategy: {ExecutorType: poolmgr, MinScale: null, MaxScale: 1, TargetCPUPercent: null, hpaMetrics: null, hpaBehavior: null}}}
    - {run: --executortype poolmgr, refused: spec.podspec would have no effect}
    - {run: --executortype newdeploy}
    - run: --executortype newdeploy --onceonly=false
      before: &pooled {named: {spec: {InvokeStrategy: *unscaled, podspec: null, resources: null, requestsPerPod: 3, onceOnly: true, retainPods: 2}}}
      spec: {concurrency: null, requestsPerPod: null, retainPods: null, onceOnly: null, InvokeStrategy: {ExecutionStrategy: {ExecutorType: newdeploy, MinScale: 1, MaxScale: 1}}}
    - {run: --specializationtimeout 300, spec: {InvokeStrategy: {ExecutionStrategy: {SpecializationTimeout: 300}}}}
    - {run: --concurrency 8, before: *pooled, spec: {concurrency: 8}}
    - {run: --requestsperpod 4, before: *pooled, spec: {requestsPerPod: 4}}
    - {run: --retainpods 1, before: *pooled, spec: {retainPods: 1}}
    - {run: --concurrency 8, refused: only on a pool function}
    - {run: --maxmemory 512 --code code.txt, before: *pooled, refused: --maxmemory has no effect on a pool function}
    - {run: --env-var A=b --code code.txt, before: *pooled, refused: Give --executortype newdeploy}
    - {run: --env-var A --code code.txt, refused: write KEY=VALUE}
    - run: -e A=b,c --env-from-secret db --env-from-secret api/token:TOKEN
      spec:
        podspec:
          containers:
            - {name: side, image: one}
            - name: $NAME
              resources: {}
              env: [{name: A, value: "b,c"}, {name: TOKEN, valueFrom: {secretKeyRef: {name: api, key: token}}}]
              envFrom: [{secretRef: {name: db}}]
    - {run: --onceonly=false, before: *pooled, spec: {onceOnly: null}}
    - {run: --streaming}
    - {run: --streaming=false, spec: {streaming: null}}
    - {run: --streaming, before: &unstreamed {named: {spec: {streaming: null}}}, spec: {streaming: {protocol: auto, idleTimeoutSeconds: 60}}}
    - {run: --streamingprotocol chunked, spec: {streaming: {protocol: chunked}}}
    - {run: --streamingprotocol chunked, before: *unstreamed, refused: needs --streaming}
    - {run: --streamingidletimeout 30, spec: {streaming: {idleTimeoutSeconds: 30}}}
    - {run: --streamingmaxduration 100, spec: {streaming: {maxDurationSeconds: 100}}}
    - {run: --expose-as-mcp}
    - {run: --expose-as-mcp=false, spec: {tool: null}}
    - {run: --tool-description two, spec: {tool: {description: two}}}
    - {run: --tool-name $NS_$NAME_two, spec: {tool: {toolName: $NS_$NAME_two}}}
    - {run: --tool-input-schema schema.json, spec: {tool: {inputSchema: {required: [a]}}}}
    - {run: --env two, spec: {environment: {name: two}}, after: {named: *follows, package: {spec: {environment: {name: two}}, <<: *pending}}}
    - {run: --buildcmd make, after: {named: *follows, package: {spec: {buildcmd: make}, <<: *pending}}}
    - {run: --code code.txt, after: {named: *follows, package: {spec: *code}}}
    - {run: --deployarchive http://127.0.0.1/two --insecure, after: {named: *follows, package: {spec: *deploy}}}
    - {run: --sourcearchive http://127.0.0.1/two --insecure, after: {named: *follows, package: {spec: *source, <<: *pending}}}
    - {run: --srcchecksum cc, after: {named: *follows, package: {spec: {source: {checksum: {sum: cc}}}}}}
    - {run: --deploychecksum cc, after: {named: *follows, package: {spec: {deployment: {checksum: {sum: cc}}}}}}
    - {run: --oci example.com/two:2, after: {named: *follows, package: {spec: *oci}}}
    - {run: --insecure}
    - {run: --force}
    # A shared Package needs --force only if it changes.
    - {run: --fntimeout 50, before: &shared {sibling: {spec: {package: {packageref: {name: $NAME}}}}}, spec: {functionTimeout: 50}}
    - {run: --code code.txt, before: *shared, refused: used by multiple functions}
    - {run: --force --code code.txt --fntimeout 50, before: *shared, spec: {functionTimeout: 50}, after: {named: *follows, sibling: *follows, package: {spec: *code}}}

function update-container:
  objects:
    named:
      kind: Function
      metadata: *metadata
      spec:
        environment: {namespace: ""}
        package: {packageref: {namespace: ""}}
        secrets: [{namespace: $NS, name: one}]
        configmaps: [{namespace: $NS, name: one}]
        resources: *resources
        InvokeStrategy: {StrategyType: execution, ExecutionStrategy: {<<: *strategy, ExecutorType: container}}
        functionTimeout: 45
        idletimeout: 200
        podspec:
          terminationGracePeriodSeconds: 9
          containers: [&container {name: $NAME, image: one, command: [a], args: [b], ports: [{name: web, containerPort: 8080, protocol: TCP}], env: [{name: A, value: a}]}]
  cases:
    - *mincpu
    - *maxcpu
    - *minmemory
    - *maxmemory
    - *labels
    - *annotation
    - *secret
    - *configmap
    - *fntimeout
    - *idletimeout
    - *minscale
    - *maxscale
    - *targetcpu
    - *spec
    - {run: --image two, spec: {podspec: {containers: [{<<: *container, image: two}]}}}
    - {run: --port 9090, spec: {podspec: {containers: [{<<: *container, ports: [{name: web, containerPort: 9090, protocol: TCP}]}]}}}
    - {run: --env-var B=b, spec: {podspec: {containers: [{<<: *container, resources: {}, env: [{name: A, value: a}, {name: B, value: b}]}]}}}
    - {run: --args --no-wait, spec: {podspec: {containers: [{<<: *container, args: [--no-wait]}]}}}
    - {run: --command c, spec: {podspec: {containers: [{<<: *container, command: [c]}]}}}
    - {run: --args -n, spec: {podspec: {containers: [{<<: *container, args: [-n]}]}}}

httptrigger update:
  objects:
    named:
      kind: HTTPTrigger
      metadata: *metadata
      spec:
        host: one.updates.test
        relativeurl: /$NS/$NAME
        method: PUT
        methods: [POST, DELETE]
        functionref: {type: name, name: one}
        createingress: true
        ingressconfig: {host: one.updates.test, path: /$NS/$NAME, tls: one, annotations: {one: a}}
        routeConfig: {provider: ingress, hostnames: [one.updates.test], path: /$NS/$NAME, tls: one, annotations: {one: a}, gateway: {parentRefs: [{name: one}]}}
        corsConfig: {allowOrigins: ["https://one.updates.test"]}
  cases:
    - {run: --function two, spec: {functionref: {name: two}}}
    - {run: --function two, before: &prefixed {named: {spec: {relativeurl: "", prefix: /$NS/$NAME, keepPrefix: true}}}, spec: {functionref: {name: two}}}
    - {run: --function two, before: {named: {spec: {methods: null}}}, spec: {functionref: {name: two}}}
    - {run: --function one --weight 30 --function two --weight 70, spec: {functionref: {type: function-weights, name: "", functionweights: {one: 30, two: 70}}}}
    - {run: --weight 30, refused: needs both functions}
    - {run: --url /$NS/$NAME/two, spec: {relativeurl: /$NS/$NAME/two}}
    - {run: --url /$NS/$NAME/two, before: *prefixed, spec: {relativeurl: /$NS/$NAME/two, prefix: "", keepPrefix: null}}
    - {run: --prefix /$NS/$NAME/two, spec: {relativeurl: "", prefix: /$NS/$NAME/two}}
    - {run: --keepprefix=false, before: *prefixed, spec: {keepPrefix: null}}
    - {run: --method GET, spec: {method: null, methods: [GET]}}
    - {run: --host two.updates.test, spec: {host: two.updates.test}}
    - {run: --createingress=false, spec: {createingress: false}}
    - {run: --ingressrule two.updates.test=/$NS/$NAME/two, spec: {ingressconfig: {host: two.updates.test, path: /$NS/$NAME/two}}}
    - {run: --ingressannotation two=b, spec: {ingressconfig: {annotations: {two: b}}}}
    - {run: --ingressannotation -, spec: {ingressconfig: {annotations: null}}}
    - {run: --ingresstls two, spec: {ingressconfig: {tls: two}}}
    - {run: --route-provider gateway, before: {named: {spec: {routeConfig: {tls: null}}}}, spec: {routeConfig: {provider: gateway}}}
    - {run: --route-provider ingress, before: {named: {spec: {routeConfig: null}}}, spec: {routeConfig: {provider: ingress, path: /$NS/$NAME}}}
    - {run: --route-host two.updates.test, spec: {routeConfig: {hostnames: [two.updates.test]}}}
    - {run: --route-path /$NS/$NAME/two, spec: {routeConfig: {path: /$NS/$NAME/two}}}
    - {run: --route-annotation two=b, spec: {routeConfig: {annotations: {two: b}}}}
    - {run: --route-tls two, spec: {routeConfig: {tls: two}}}
    - {run: --gateway two, spec: {routeConfig: {gateway: {parentRefs: [{name: two}]}}}}
    - {run: --triggerns $NS}

timetrigger update:
  objects:
    named: {kind: TimeTrigger, metadata: *metadata, spec: {cron: "@daily", functionref: {type: name, name: one}, method: PUT, subpath: /one}}
  cases:
    - {run: --function two, spec: {functionref: {name: two}}}
    - {run: --cron @weekly, spec: {cron: "@weekly"}}
    - {run: --method GET, spec: {method: GET}}
    - {run: --subpath /two, spec: {subpath: /two}}

mqtrigger update:
  objects:
    named:
      kind: MessageQueueTrigger
      metadata: *metadata
      spec:
        functionref: {type: name, name: one}
        messageQueueType: rabbitmq
        mqtkind: keda
        topic: one
        respTopic: answers
        errorTopic: errors
        maxRetries: 3
        contentType: text/plain
        pollingInterval: 5
        cooldownPeriod: 6
        minReplicaCount: 1
        maxReplicaCount: 7
        metadata: {one: a, two: a}
        secret: one
        podspec: {containers: [], nodeSelector: {disk: fast}}
  cases:
    - {run: --function two, spec: {functionref: {name: two}}}
    - {run: --topic two, spec: {topic: two}}
    - {run: --resptopic two, spec: {respTopic: two}}
    - {run: --errortopic two, spec: {errorTopic: two}}
    - {run: --maxretries 0, spec: {maxRetries: 0}}
    - {run: --contenttype text/csv, spec: {contentType: text/csv}}
    - {run: --pollinginterval 8, spec: {pollingInterval: 8}}
    - {run: --cooldownperiod 0, spec: {cooldownPeriod: 0}}
    - {run: --minreplicacount 0, spec: {minReplicaCount: 0}}
    - {run: --maxreplicacount 8, spec: {maxReplicaCount: 8}}
    - {run: --metadata two=b, spec: {metadata: {two: b}}}
    - {run: --metadata two=b, before: {named: {spec: {metadata: null}}}, refused: add or remove a key}
    - {run: --secret two, spec: {secret: two}}
    - {run: --mqtkind keda}
    - {run: --mqtkind fission, before: {named: {spec: {podspec: null, metadata: null, secret: null}}}, refused: kafka.enabled=true}

canary update:
  objects:
    named:
      kind: CanaryConfig
      metadata: *metadata
      spec: {trigger: split, oldfunction: one, newfunction: two, weightincrement: 7, duration: 3m, failurethreshold: 4, failureType: status-code}
  cases:
    - {run: --increment-step 5, spec: {weightincrement: 5}}
    - {run: --increment-interval 1m, spec: {duration: 1m}}
    - {run: --failure-threshold 9, spec: {failurethreshold: 9}}
    - {run: --canaryns $NS}
