name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  own-tests:
    # This image comes with Java 17, Python 3 and rustup.
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - run: ./xbuild
      - run: ./run_tests.py

  testfest:
    if: vars.TESTFEST_GIT_URL != ''
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - name: Install testfest
        env:
          URL: ${{ vars.TESTFEST_GIT_URL }}
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable install --locked --git "$URL" testfest
      - run: testfest check @CONTRACT@ --submission . --stream
