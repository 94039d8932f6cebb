spec:
  containers:
    - name: kube-controller-manager
      env: [{name: GOGC, value: "400"}, {name: GOMAXPROCS, value: "1"}]
