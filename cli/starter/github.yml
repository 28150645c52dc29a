# Checks the scenarios against their goldens. Set two repository variables: PROJSIM_REPOSITORY, the
# OWNER/NAME of the projsim source that you use, and PROJSIM_COMMIT, the commit of it to build.
# To download the program for your own machine, run this workflow by hand from the Actions tab.
name: projsim

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install git
        run: |
          apt-get update -qq && apt-get install -y -qq git
          git config --global --add safe.directory "$PWD"
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # projsim reads old values from the history.
      - name: Fetch projsim
        id: source
        uses: actions/checkout@v7
        with:
          repository: ${{ vars.PROJSIM_REPOSITORY }}
          ref: ${{ vars.PROJSIM_COMMIT }}
          path: .projsim
      - name: Restore the program
        id: cache
        uses: actions/cache/restore@v6
        with:
          path: .projsim-bin
          key: projsim-static-${{ runner.arch }}-${{ steps.source.outputs.commit }}
      # The static program needs no libraries, so a job that restores it installs none.
      - name: Build the program
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          .projsim/dev static
          install -D .projsim/build/package/projsim-*-linux-"$(uname -m)" .projsim-bin/projsim
          cp .projsim/build/package/projsim-*-sources.tar .projsim-bin
      - name: Save the program
        if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v6
        with:
          path: .projsim-bin
          key: ${{ steps.cache.outputs.cache-primary-key }}
      # The program contains glibc, whose licence requires the sources tar to be offered with it.
      - name: Offer the program as a download
        if: github.event_name == 'workflow_dispatch'
        uses: actions/upload-artifact@v7
        with:
          name: projsim-linux
          path: .projsim-bin
          include-hidden-files: true
          if-no-files-found: error
      # On a pull request, --base adds what the branch changed to the summary, and --strict fails the
      # job if the branch changed a definition that no scenario uses.
      - name: Check
        run: >-
          .projsim-bin/projsim check --github --markdown "$GITHUB_STEP_SUMMARY"
          --junit results/junit.xml --actual-dir results/actual --html results/html
          ${GITHUB_BASE_REF:+--base "origin/$GITHUB_BASE_REF" --strict}
      - name: Keep the logs and pages of failures
        if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: projsim-results
          path: results
