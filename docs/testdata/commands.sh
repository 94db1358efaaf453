printf '%s\n' 'zavolaj mame' 'neotváraj okno' >sentences.txt
