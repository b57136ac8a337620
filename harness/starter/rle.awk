# Run-length encodes each line of stdin. Output waits for the end, as a later line may be bad.
/[^a-z]/ { bad = 1 }

{
    for (start = 1; start <= length($0); start += run) {
        letter = substr($0, start, 1)
        for (run = 1; substr($0, start + run, 1) == letter; run++) {}
        output = output run letter
    }
    output = output "\n"
}

END {
    if (bad) {
        print "error: expected only the letters a to z" > "/dev/stderr"
        exit 2
    }
    printf "%s", output
}
