# shellcheck shell=bash
# The part of run-tests that counts results, and prints the summary.

passed=0 failed=0
skipped=() # a line for each test or check: its name, a tab, and the reason

# check WHAT CMD...: a linter or a step of the build, which counts as one test.
check() {
  echo "== $1"
  if "${@:2}"; then
    passed=$((passed + 1))
  else
    echo "FAILED: $1"
    failed=$((failed + 1))
  fi
}

# skip WHAT REASON
skip() { skipped+=("$1"$'\t'"$2"); }

# reports ARGS...: find, over the result files of Surefire and Failsafe.
reports() { find . -path '*/target/*-reports/TEST-*.xml' "$@"; }

forget_earlier_results() {
  reports -delete
  find . \( -path '*/target/jacoco.exec' -o -path '*/target/site/jacoco/jacoco.csv' \) -delete
}

# Adds Maven's tests to the counts, and lists those that failed.
count_maven_tests() {
  local result name message
  while IFS=$'\t' read -r result name message; do
    case $result in
      passed) passed=$((passed + 1)) ;;
      failed) failed=$((failed + 1)) && echo "FAILED: $name: $message" ;;
      skipped) skip "$name" "$message" ;;
    esac
  done < <(reports -exec awk -f scripts/test-results.awk {} +)
}

print_coverage() {
  local table
  while read -r table; do
    awk -F, -v page="${table%/*}/index.html" '
      NR > 1 { branches += $6 + $7; branchesRun += $7; lines += $8 + $9; linesRun += $9 }
      END { if (branches) printf "Coverage: %3.0f%% of lines, %3.0f%% of branches: %s\n", 100 * linesRun / lines, 100 * branchesRun / branches, page }
    ' "$table"
  done < <(find . -path '*/target/site/jacoco/jacoco.csv' -printf '%P\n' | sort)
}

# Lists each reason once, with the classes and checks that were skipped for it.
print_skipped() {
  ((${#skipped[@]})) || return 0
  printf '%s\n' "${skipped[@]}" | sed 's/#[^\t]*//' | sort -u -t $'\t' -k 2 -k 1,1 |
    awk -F '\t' 'NR == 1 || $2 != reason { reason = $2; print "SKIPPED: " reason } { print "  " $1 }'
}

# Prints the count as the last line, and succeeds if nothing has failed.
summarize() {
  print_coverage
  count_maven_tests
  print_skipped
  if [[ ${CI:-} == true ]] && ((${#skipped[@]})); then
    echo "With CI=true, a skipped test is a failure."
    failed=$((failed + ${#skipped[@]})) skipped=()
  fi
  echo "$passed passed, $failed failed, ${#skipped[@]} skipped"
  ((failed == 0))
}
