# Each hook calls the make target that CI runs, so the two cannot disagree.
repos:
  - repo: local
    hooks:
      - id: lint-go
        name: Lint Go
        entry: make lint-go
        language: system
        types: [go]
        pass_filenames: false
      - id: lint-shell
        name: Lint shell scripts
        entry: make lint-shell
        language: system
        types: [shell]
        pass_filenames: false
      - id: lint-chart
        name: Lint the chart
        entry: make lint-chart
        language: system
        files: ^charts/
        pass_filenames: false
      - id: lint-workflows
        name: Lint the workflows
        entry: make lint-workflows
        language: system
        files: ^\.github/workflows/
        pass_filenames: false
      - id: verify
        name: Check the generated files
        entry: make verify
        language: system
        files: ^(charts/|kustomize/|tools/|go\.mod$)
        pass_filenames: false
