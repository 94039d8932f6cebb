# kind insists on applying a manifest here. The pod network is a bridge, set up in /etc/cni/net.d.
apiVersion: v1
kind: ConfigMap
metadata:
  name: pod-network
  namespace: kube-system
data:
  plugin: bridge
