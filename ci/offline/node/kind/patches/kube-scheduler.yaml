spec:
  containers:
    - name: kube-scheduler
      env: [{name: GOGC, value: "400"}, {name: GOMAXPROCS, value: "1"}]
