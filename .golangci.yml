version: "2"

run:
  tests: true
  build-tags: [e2e, interop]
  # A second run, such as an editor's, waits its turn instead of failing.
  allow-serial-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - forbidigo
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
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
