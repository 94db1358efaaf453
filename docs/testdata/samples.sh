# The files that every page finds in its folder.
mkdir bin lists
ln -s "$(command -v povel)" bin/povel
cp -r "$ROOT/examples" .
printf '%s\n' 'Peter Kováč' 'Jana Veselá' Mama >lists/contact.txt
printf '%s\n' 'Rádio Slovensko' 'Európa 2' >lists/station.txt
printf '%s\n' Bratislava Košice Senec >lists/place.txt
printf '%s\n' zapni vypni otvor zatvor rádio okno klimatizáciu dnes je pekne >words.txt
say drive.wav 'zapni klimatizáciu'
sox -R -n -r 16000 -b 16 cabin.wav synth 10 brownnoise gain -12

say 1.wav 'zapni rádio'
say 2.wav 'otvor okno'
say 3.wav 'vypni klimatizáciu'
say 4.wav 'dnes je pekne'
printf '%s\t%s\t%s\t%s\n' file speaker text command \
	1.wav eva 'zapni rádio' '{"device":"radio","action":"on"}' \
	2.wav eva 'otvor okno' '{"device":"window","action":"open"}' \
	3.wav jan 'vypni klimatizáciu' '{"device":"climate","action":"off"}' \
	4.wav jan 'dnes je pekne' null >manifest.tsv
