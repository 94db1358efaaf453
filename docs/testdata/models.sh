[ -z "${POVEL_WAV2VEC2:-}" ] || ln -s "$POVEL_WAV2VEC2" english
