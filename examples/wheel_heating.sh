#!/bin/sh
# The device that wheel_heating.yaml describes, on an MQTT broker.
# The arguments, such as -p 1883, go to Mosquitto's clients.
mosquitto_sub "$@" -t povel/command |
jq --unbuffered -r 'select(.device == "wheel_heating" and .expires > now * 1000) | "\(.id) \(.action == "on")"' |
while read -r id active; do
	# Switch the real heater here.
	if echo "heater: $active"; then ok=true; else ok=false; fi
	mosquitto_pub "$@" -t povel/in/outcome -m "{\"type\": \"outcome\", \"id\": \"$id\", \"ok\": $ok}"
	$ok && mosquitto_pub "$@" -t povel/in/wheel_heating -r -m "{\"type\": \"state\", \"values\": {\"wheel_heating.active\": $active}}"
done
