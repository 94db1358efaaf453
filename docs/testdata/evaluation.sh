printf '%s\n' 'eva_1 otvor zadné okno' 'eva_2 zapni rádio' 'jan_1 zavolaj mame na mobil' 'jan_2 áno' >ref.txt
printf '%s\n' 'eva_1 zatvor žiadne okno prosím' 'eva_2 zapni rádio' 'jan_1 zavolaj mame na mobil' 'jan_2' >hyp.txt
