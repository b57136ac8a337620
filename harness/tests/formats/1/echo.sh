input=$(cat)
if [ "$input" = bad ]; then echo "no: bad" >&2 && exit 4; fi
if [ -n "$LOUD" ]; then echo "$input" | tr a-z A-Z; else echo "$input"; fi
