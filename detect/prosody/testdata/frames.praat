# Prints the time, pitch and first formant of a recording every 10 ms.
form Frames
    sentence file
endform
sound = Read from file: file$
seconds = Get total duration
pitch = To Pitch: 0.01, 75, 1000
selectObject: sound
formant = To Formant (burg): 0.01, 5, 5500, 0.025, 50
for i from 0 to floor (seconds * 100)
    selectObject: pitch
    f0 = Get value at time: i / 100, "Hertz", "linear"
    selectObject: formant
    f1 = Get value at time: 1, i / 100, "hertz", "linear"
    appendInfoLine: i / 100, " ", f0, " ", f1
endfor
