package rawfile

// FileLines is Lines on the file at path.
func FileLines(path string, each func(number int, line string) error) error {
	data, err := Read(path)
	if err != nil {
		return err
	}
	return Lines(string(data), path, each)
}
