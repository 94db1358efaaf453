# Settings of the Povel service. After a change: systemctl restart povel
# Each is a flag of "povel listen"; see "man povel".

# Dictionaries (.yaml) and lists (contact.txt, station.txt, place.txt) take
# effect as they are dropped into this folder.
watch: /etc/povel/devices

# What this car lacks.
#without: [sunroof]

# A number, or part of a name, from "povel devices".
#microphone: usb
#speaker: usb

# The microphone's second channel is what the loudspeakers play.
#reference: true

# Send commands to this MQTT broker.
#mqtt: localhost

# The address of the page, or none. Anywhere but on loopback it asks for a token.
#page: 127.0.0.1:7683

# Learn the driver's habits and words, and keep them under /var/lib/povel.
# Without this, nothing is stored.
#profile: driver
