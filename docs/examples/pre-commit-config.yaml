# Save as .pre-commit-config.yaml and run `pre-commit install`. `judge` must be on PATH.
repos:
  - repo: local
    hooks:
      - id: judge-check
        name: judge check
        language: system
        entry: judge check --changed-since HEAD
        pass_filenames: false
        always_run: true
