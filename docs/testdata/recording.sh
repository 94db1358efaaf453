povel record drivers --speaker eva --only sunroof --count 2 --show >lines.txt
say first.wav "$(head -1 lines.txt)"
say second.wav "$(tail -1 lines.txt)"
sox first.wav second.wav eva.wav
