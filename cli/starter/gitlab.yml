# Checks the scenarios against their goldens. Set two CI/CD variables: PROJSIM_URL, where to clone
# the projsim source that you use, and PROJSIM_COMMIT, the commit of it to build.
projsim:
  image: debian:12
  # For a large suite, add "parallel: 4". Each job then takes its own shard.
  before_script:
    - apt-get update -qq && apt-get install -y -qq git
    - git clone "$PROJSIM_URL" .projsim
    - git -C .projsim checkout "$PROJSIM_COMMIT"
    - .projsim/dev build
  script:
    - >-
      .projsim/build/projsim check --shard "${CI_NODE_INDEX:-1}/${CI_NODE_TOTAL:-1}"
      --junit results/junit.xml --actual-dir results/actual --html results/html
  artifacts:
    when: always
    paths: [results]
    reports:
      junit: results/junit.xml
