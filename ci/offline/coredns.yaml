# The packaged CoreDNS is too old for kubeadm's cache settings, and there is no outside server to forward to.
apiVersion: v1
kind: ConfigMap
metadata:
  name: coredns
  namespace: kube-system
data:
  Corefile: |
    .:53 {
        errors
        health
        ready
        kubernetes cluster.local in-addr.arpa ip6.arpa {
            ttl 0
        }
    }
