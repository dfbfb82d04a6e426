name: Test

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: "20"
          package-manager-cache: false
      - name: Install micromamba, with which .ci/run gets Ollama, llama.cpp, PowerShell and other builds of Node
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Let Codex's sandbox create user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  quick-start:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          # npm clones the checkout.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: lts/*
          package-manager-cache: false
      # The README's commands, in each system's usual shell: PowerShell and bash.
      - run: npm install -g @openai/codex "git+file://$PWD"
      - run: dragoman demo
        working-directory: ${{ runner.temp }}
