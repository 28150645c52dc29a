# Checks the scenarios against their goldens. Set two CI/CD variables: PROJSIM_URL, where to clone
# the projsim source that you use, and PROJSIM_COMMIT, the commit of it to build. Give a hash or a
# tag and not a branch, since the program is cached under that name.

# What both jobs start with: it restores the program from the cache, or else builds it.
.projsim-program:
  image: debian:12
  variables:
    GIT_DEPTH: "0" # projsim reads old values from the history.
  cache:
    key: projsim-static-$PROJSIM_COMMIT
    paths: [.projsim-bin]
    when: always
  before_script:
    - apt-get update -qq && apt-get install -y -qq git
    - git config --global --add safe.directory "$PWD"
    - git fetch origin "$CI_DEFAULT_BRANCH"
    # The static program needs no libraries, so a job that restores it installs none.
    - |
      if [ ! -x .projsim-bin/projsim ]; then
        git clone "$PROJSIM_URL" .projsim
        git -C .projsim checkout "$PROJSIM_COMMIT"
        .projsim/dev static
        install -D .projsim/build/package/projsim-*-linux-"$(uname -m)" .projsim-bin/projsim
        cp .projsim/build/package/projsim-*-sources.tar .projsim-bin
      fi

projsim:
  extends: .projsim-program
  # For a large suite, add "parallel: 4". Each job then takes its own shard.
  script:
    # --base reports what the branch changed, and --strict fails the job if the branch changed a
    # definition that no scenario uses.
    - >-
      .projsim-bin/projsim check --shard "${CI_NODE_INDEX:-1}/${CI_NODE_TOTAL:-1}"
      --base "origin/$CI_DEFAULT_BRANCH" --strict --markdown results/summary.md
      --junit results/junit.xml --actual-dir results/actual --html results/html
  artifacts:
    when: always
    paths: [results]
    reports:
      junit: results/junit.xml

# Run this job by hand to download the program for your own machine. The program contains glibc,
# whose licence requires the sources tar to be offered with it.
projsim-download:
  extends: .projsim-program
  when: manual
  allow_failure: true # The pipeline does not wait for this job.
  script:
    - .projsim-bin/projsim --version
  artifacts:
    name: projsim-linux
    paths: [.projsim-bin]
