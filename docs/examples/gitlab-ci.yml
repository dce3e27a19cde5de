# Save as .gitlab-ci.yml, and set the variable JUDGE_REPOSITORY to the URL of the judge's repository.
# An ordinary Docker runner is enough: no privileged mode, and no added capability.
solutions:
  image: debian:stable
  variables:
    GIT_DEPTH: "0"
    JUDGE_CACHE: $CI_PROJECT_DIR/.judge-cache
  cache:
    paths: [.judge-cache]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  before_script:
    - apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
    - git clone --depth 1 "$JUDGE_REPOSITORY" /tmp/judge
    - make -C /tmp/judge deps
    - make -C /tmp/judge
    - export PATH="/tmp/judge/build:$PATH"
  script:
    # A merge request checks what it touches; the default branch checks everything.
    - base=${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}
    - status=0
    - judge check ${base:+--changed-since "$base"} --out .judge-results || status=$?
    - judge report .judge-results --format junit > solutions.xml || true
    - exit "$status"
  artifacts:
    when: always
    reports:
      junit: solutions.xml
