spec:
  containers:
    - name: kube-apiserver
      env: [{name: GOGC, value: "400"}]
