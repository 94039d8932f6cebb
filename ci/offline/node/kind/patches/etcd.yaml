spec:
  containers:
    - name: etcd
      # The cluster does not outlive the machine, so nothing waits for the disk.
      env: [{name: GOGC, value: "400"}, {name: GOMAXPROCS, value: "1"}, {name: ETCD_UNSAFE_NO_FSYNC, value: "true"}]
