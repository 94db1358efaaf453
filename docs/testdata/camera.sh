if [ -x "$ROOT/bin/povel-camera" ] && [ -d "$SHARED/faces" ]; then
	PATH=$PATH:$ROOT/bin
	ln -s "$SHARED"/faces/{turning-female.mp4,talking-lbax4n.mpg} .
fi
