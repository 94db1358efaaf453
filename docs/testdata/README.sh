cp drive.wav my-recording.wav
