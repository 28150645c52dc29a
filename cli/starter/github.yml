# Checks the scenarios against their goldens. Set two repository variables: PROJSIM_REPOSITORY, the
# OWNER/NAME of the projsim source that you use, and PROJSIM_COMMIT, the commit of it to build.
name: projsim

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install git
        run: apt-get update -qq && apt-get install -y -qq git
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Fetch projsim
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.PROJSIM_REPOSITORY }}
          ref: ${{ vars.PROJSIM_COMMIT }}
          path: .projsim
      - name: Build projsim
        run: .projsim/dev build
      - name: Check
        run: >-
          .projsim/build/projsim check --github --markdown "$GITHUB_STEP_SUMMARY"
          --junit results/junit.xml --actual-dir results/actual --html results/html
      - name: Sum up what the branch did to the goldens
        if: github.event_name == 'pull_request'
        run: |
          git config --global --add safe.directory "$PWD"
          # It exits with 1 when a golden changed, which is for the reviewer to judge.
          .projsim/build/projsim diff --base "origin/$GITHUB_BASE_REF" --format markdown \
            >>"$GITHUB_STEP_SUMMARY" || [ $? -eq 1 ]
      - name: Keep the logs and pages of failures
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: projsim-results
          path: results
