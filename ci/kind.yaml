kind: Cluster
apiVersion: kind.x-k8s.io/v1alpha4
# One control plane needs no election, and a busy laptop would lose the leases.
kubeadmConfigPatches:
  - |
    apiVersion: kubeadm.k8s.io/v1beta3
    kind: ClusterConfiguration
    controllerManager:
      extraArgs:
        leader-elect: "false"
        kube-api-qps: "200"
        kube-api-burst: "400"
    scheduler:
      extraArgs:
        leader-elect: "false"
  - |
    apiVersion: kubeadm.k8s.io/v1beta4
    kind: ClusterConfiguration
    controllerManager:
      extraArgs:
        - {name: leader-elect, value: "false"}
        - {name: kube-api-qps, value: "200"}
        - {name: kube-api-burst, value: "400"}
    scheduler:
      extraArgs:
        - {name: leader-elect, value: "false"}
# This list comes last, because ci/cluster adds the workers to it, and fills in the folder of volumes.
nodes:
  - role: control-plane
    # Tests and the demo call the router through this port, because a port-forward would end with the router's pod.
    extraPortMappings:
      - containerPort: 30080
        listenAddress: 127.0.0.1
    extraMounts: &volumes
      - {hostPath: VOLUMES, containerPath: /var/volumes}
