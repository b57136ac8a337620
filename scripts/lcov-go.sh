#!/bin/sh
# Usage: scripts/lcov-go.sh LCOV RENAMING PROGRAM [ARGUMENT...]
# Runs a program that was built with `go build -cover`, and writes the lines that it ran to LCOV.
# RENAMING is a sed script that turns import paths into folders, such as 's|^gamedp/|go/|'.
set -eu
lcov=$1 renaming=$2
shift 2
GOCOVERDIR=$lcov.counters
export GOCOVERDIR
mkdir "$GOCOVERDIR"
code=0
"$@" || code=$?

go tool covdata textfmt -i "$GOCOVERDIR" -o "$GOCOVERDIR/profile"
# A row is FILE:LINE.COLUMN,LINE.COLUMN STATEMENTS COUNT. A line in two blocks gets the higher count.
sed -e 1d -e "$renaming" "$GOCOVERDIR/profile" | awk '{
    file = $0
    sub(/:[^:]*$/, "", file)
    split(substr($0, length(file) + 2), field, /[., ]/)
    files[file]
    for (line = field[1] + 0; line <= field[3]; line++) {
        if (field[6] + 0 >= count[file, line]) count[file, line] = field[6] + 0
        if (line > last[file]) last[file] = line
    }
} END {
    for (file in files) {
        print "SF:" file
        for (line = 1; line <= last[file]; line++) if ((file, line) in count) print "DA:" line "," count[file, line]
        print "end_of_record"
    }
}' >"$lcov"
exit "$code"
