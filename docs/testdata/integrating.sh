# The broker that the page expects. In the page's own network it is root, and has no other user to change to.
printf '%s\n' 'user root' 'listener 1883 localhost' 'allow_anonymous true' >mosquitto.conf
if command -v mosquitto >/dev/null; then
	mosquitto -c mosquitto.conf >mosquitto.log 2>&1 &
fi
