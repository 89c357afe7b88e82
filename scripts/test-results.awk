# Reads Surefire's XML reports. Prints a line for each test, with tabs between its fields: passed,
# failed or skipped, the test as class#method, and the message if there is one.

function attribute(name) {
  if (!match($0, " " name "=\"[^\"]*\"")) return ""
  return substr($0, RSTART + length(name) + 3, RLENGTH - length(name) - 4)
}

function finish() {
  if (test != "") print result "\t" test "\t" substr(message, 1, 200)
  test = ""
}

# A test's own output may look like a tag.
quoted { quoted = !/\]\]>/ || /<!\[CDATA\[>/; next }
/<!\[CDATA\[/ && !/\]\]><\// { quoted = 1 }

/^ *<testcase / { finish(); test = attribute("classname") "#" attribute("name"); result = "passed"; message = "" }
/^ *<(failure|error)[ >\/]/ { result = "failed"; message = attribute("message") }
/^ *<skipped[ >\/]/ { result = "skipped"; message = attribute("message") }
# A failed assumption has no such attribute. Its message begins its stack trace.
/^ *<skipped .*<!\[CDATA\[/ && message == "" {
  message = $0
  sub(/^.*<!\[CDATA\[[^:]*: (Assumption failed: )?/, "", message)
}
END { finish() }
