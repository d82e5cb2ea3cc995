name: checks

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.15"]
    # Debian, because the script installs Chromium with apt, and Ubuntu offers it only as a snap.
    container:
      image: python:${{ matrix.python }}
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Try the newest version of every dependency
        if: github.event_name == 'schedule'
        run: |
          python3 -m pip install --quiet --target .uv uv
          python3 tools/support/pin_versions.py
      - run: .ci/run
