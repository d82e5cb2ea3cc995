# These run the tools in the course's own environment, so they need no network.
repos:
  - repo: local
    hooks:
      - id: lint
        name: ruff, mypy and deno
        entry: .ci/lint
        language: script
        pass_filenames: false
        types_or: [python, javascript, css, toml]
