version: "2"

run:
  tests: true
  build-tags: [e2e, interop, recovery, resilience]
  # A second run, such as an editor's, waits its turn instead of failing.
  allow-serial-runners: true

linters:
  default: standard
  # `make lint` runs go vet itself.
  disable: [govet]
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    # A folder under internal/ is one process, or shared by all. No process imports another; the CLI reads the watcher's rules.
    depguard:
      rules:
        kube:
          list-mode: lax
          files: ['**/internal/kube/**']
          deny: &ours
            - {pkg: example.com/fission-multitenant/internal/, desc: it runs in another process; move what both need to internal/engine or internal/kube}
            - {pkg: example.com/fission-multitenant/pkg/, desc: it runs in the watcher}
          allow:
            - example.com/fission-multitenant/internal/kube
        engine:
          list-mode: lax
          files: ['**/internal/engine/**']
          deny: *ours
          allow:
            - example.com/fission-multitenant/internal/engine
            - example.com/fission-multitenant/internal/kube
        admission:
          list-mode: lax
          files: ['**/internal/admission/**']
          deny: *ours
          allow:
            - example.com/fission-multitenant/internal/admission
            - example.com/fission-multitenant/internal/engine
            - example.com/fission-multitenant/internal/kube
        archives:
          list-mode: lax
          files: ['**/internal/archives/**']
          deny: *ours
          allow:
            - example.com/fission-multitenant/internal/archives
            - example.com/fission-multitenant/internal/engine
            - example.com/fission-multitenant/internal/kube
        functions:
          list-mode: lax
          files: ['**/internal/functions/**']
          deny: *ours
          allow:
            - example.com/fission-multitenant/internal/functions
            - example.com/fission-multitenant/internal/engine
            - example.com/fission-multitenant/internal/kube
        gateway:
          list-mode: lax
          files: ['**/internal/gateway/**']
          deny: *ours
          allow:
            - example.com/fission-multitenant/internal/gateway
            - example.com/fission-multitenant/internal/engine
            - example.com/fission-multitenant/internal/kube
        release:
          list-mode: lax
          files: ['**/internal/release/**']
          deny: *ours
          allow:
            - example.com/fission-multitenant/internal/release
            - example.com/fission-multitenant/internal/engine
            - example.com/fission-multitenant/internal/kube
        tenant:
          list-mode: lax
          files: ['**/internal/tenant/**']
          deny: *ours
          allow:
            - example.com/fission-multitenant/internal/tenant
            - example.com/fission-multitenant/internal/engine
            - example.com/fission-multitenant/internal/kube
        status:
          list-mode: lax
          files: ['**/internal/status/**']
          deny: *ours
          allow:
            - example.com/fission-multitenant/internal/status
            - example.com/fission-multitenant/internal/engine
            - example.com/fission-multitenant/internal/kube
            - example.com/fission-multitenant/pkg/nswatcher
        cli:
          list-mode: lax
          files: ['**/internal/cli/**']
          deny: *ours
          allow:
            - example.com/fission-multitenant/internal/cli
            - example.com/fission-multitenant/internal/engine
            - example.com/fission-multitenant/internal/kube
            - example.com/fission-multitenant/internal/status
            - example.com/fission-multitenant/internal/tenant
            - example.com/fission-multitenant/pkg/nswatcher
        pkg:
          list-mode: lax
          files: ['**/pkg/nswatcher/**']
          deny: *ours
          allow:
            - example.com/fission-multitenant/pkg/nswatcher
            - example.com/fission-multitenant/internal/tenant
            - example.com/fission-multitenant/internal/engine
            - example.com/fission-multitenant/internal/kube
    forbidigo:
      forbid:
        - pattern: '^(t|b|f|tb)\.Skip(f|Now)?$'
          msg: a test that lacks a tool or a cluster fails, and never skips
  exclusions:
    presets: [std-error-handling]
    # Exceptions stand here and not in comments. All checkouts share the cache, whose findings keep the path of the
    # one that made them, so a comment would go unread once that checkout is gone.
    rules:
      # Netlink is faster on large tables, but a pod has a handful of sockets.
      - {linters: [staticcheck], text: 'SA1019: proc\.NetTCP6? is deprecated'}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
