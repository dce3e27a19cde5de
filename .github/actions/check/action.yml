name: Check solutions
description: Checks that test data is current and that each solution gets its expected verdict.

inputs:
  problems:
    description: The problems, one on each line. By default, every problem.yaml under the folder.
    default: ""
  solutions:
    description: A folder of solutions to check in place of the problem's own.
    default: ""
  changed-since:
    description: A git revision. Only what has changed since then is judged.
    default: ""
  options:
    description: More options for `judge check`, separated by spaces, such as `--rules classroom`.
    default: ""
  junit:
    description: Where to write a JUnit report.
    default: ""
  working-directory:
    description: The folder to run in.
    default: .

runs:
  using: composite
  steps:
    - name: Build the judge
      shell: bash
      run: '"$GITHUB_ACTION_PATH/build.sh"'
    - name: Check the solutions
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PROBLEMS: ${{ inputs.problems }}
        INPUT_SOLUTIONS: ${{ inputs.solutions }}
        INPUT_CHANGED_SINCE: ${{ inputs.changed-since }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_JUNIT: ${{ inputs.junit }}
      run: '"$GITHUB_ACTION_PATH/check.sh"'
