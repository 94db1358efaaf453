# say FILE.wav TEXT speaks Slovak text, with a pause before and after it.
say() { espeak-ng -v sk -s 150 --stdout -- "$2" | sox -V1 -R - -r 16000 "$1" gain -6 pad 0.5 1; }
