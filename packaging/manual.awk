# Turns what "povel help COMMAND" prints into a section of the manual page.
BEGIN { print ".SS povel " command }
/^(Global Flags|Available Commands):/ { exit }
/^ +(-., )?--help / { next }
{ gsub(/\\/, "\\e"); gsub(/-/, "\\-") }
/^[A-Z][a-z]+:$/ { part = $0; if (part != "Flags:") print ".PP\n" part; next }
/^$/ { if (!part) print ".PP"; next }
part == "Flags:" && match($0, /^ +\\-[^ ]*( [^ ]+)*/) {
	flag = substr($0, 1, RLENGTH); meaning = substr($0, RLENGTH + 1)
	sub(/^ +/, "", flag); sub(/^ +/, "", meaning)
	print ".TP\n\\fB" flag "\\fR\n\\&" meaning
	next
}
/^ / { print ".br" }
{ print "\\&" $0 }
