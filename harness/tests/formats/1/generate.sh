case $1 in
tasks) echo echo ;;
recipe) seq 2000 ;;
*) printf '%s\n' '{"id": "example", "tags": ["example"], "stdin": "a b\n", "stdout": "a b\n"}' \
    '{"id": "binary", "stdin": {"base64": "/wo="}}' '{"id": "bad", "tags": ["invalid"], "stdin": "bad"}' \
    '{"id": "long", "tags": ["slow"], "recipe": "v1"}' ;;
esac
