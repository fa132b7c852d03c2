name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  own-tests:
    # This image comes with Java 17, Python 3 and pipx.
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - run: ./xbuild
      - run: ./run_tests.py

  testfest:
    if: vars.TESTFEST_WHEEL != ''
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - name: Install testfest
        env:
          WHEEL: ${{ vars.TESTFEST_WHEEL }}
        run: pipx install "$WHEEL"
      - run: testfest check @CONTRACT@ --submission . --stream
