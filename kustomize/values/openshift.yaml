# Added to multitenant.yaml for components/openshift. OpenShift assigns user and group IDs itself.
buildermgr: {securityContext: {enabled: false}}
executor: {securityContext: {enabled: false}}
kubewatcher: {securityContext: {enabled: false}}
router: {securityContext: {enabled: false}}
storagesvc: {securityContext: {enabled: false}}
timer: {securityContext: {enabled: false}}
webhook: {securityContext: {enabled: false}}
