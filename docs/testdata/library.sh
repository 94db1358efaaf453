clone=$ROOT
# The test has no network; the modules are those that Povel was built from.
export GOPROXY=off GOSUMDB=off
say call.wav 'zavolaj Petrovi Kováčovi'
say refused.wav 'neotváraj okno'
# The page shows the example as it is, and that has 30 lines at most.
sed -n '/^```go$/,/^```$/{/^```/!p}' "$ROOT/docs/library.md" | cmp - "$ROOT/examples/library/main.go"
test "$(wc -l <"$ROOT/examples/library/main.go")" -le 30
