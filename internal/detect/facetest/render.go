package facetest

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"povel/detect/face"
	"povel/internal/detect/rigid"
	"povel/internal/shared"
)

// A Studio films a head before a patterned wall, under a fixed lamp and with a
// sensor's noise. Its lens is longer than the one that the tracker assumes.
type Studio struct {
	Head          *Head
	Width, Height int
	Rate          int // frames a second
}

// Film calls each with every picture of a script, which is valid during the call.
func (s Studio) Film(script Script, seconds float64, each func(picture *image.Gray, time float64)) {
	random := rand.New(rand.NewPCG(4, 4))
	picture := image.NewGray(image.Rect(0, 0, s.Width, s.Height))
	wall, noise := make([]uint8, len(picture.Pix)), make([]int32, 2*len(picture.Pix))
	for i := range wall {
		wall[i] = toByte(90 + 25*math.Sin(float64(i%s.Width)/17)*math.Sin(float64(i/s.Width)/29))
	}
	for i := range noise {
		noise[i] = int32(math.Round(2 * random.NormFloat64()))
	}
	for i := range int(seconds * float64(s.Rate)) {
		time := float64(i) / float64(s.Rate)
		m := script.At(time)
		copy(picture.Pix, wall)
		s.drawHead(picture, m)
		s.drawHand(picture, m.Hand)
		light, grain := int32(256*(1-m.Shade)), noise[random.IntN(len(wall)):]
		for j, level := range picture.Pix {
			picture.Pix[j] = uint8(min(max(int32(level)*light>>8+grain[j], 0), 255))
		}
		each(picture, time)
	}
}

func (s Studio) drawHead(picture *image.Gray, m Moment) {
	lens, p := rigid.NewLens(s.Width, s.Height), rigid.Place(m.Pose)
	lens.Focal *= 1.1
	eye, lamp := p.Eye(), p.Unturn(r3.Unit(r3.Vec{X: -0.3, Y: -0.3, Z: -1}))
	middle, reach := lens.Project(p.Origin), int(135*lens.Focal/p.Origin.Z)
	area := image.Rect(-reach, -reach, reach, reach).Add(image.Pt(int(middle.X), int(middle.Y))).Intersect(picture.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if point, normal, ok := s.Head.hit(eye, p.Unturn(lens.Ray(r2.Vec{X: float64(x), Y: float64(y)}, 1))); ok {
				picture.Pix[y*s.Width+x] = toByte(s.Head.level(point, m) * (0.8 + 0.2*r3.Dot(normal, lamp)))
			}
		}
	}
}

// drawHand draws a block with fingers, wide enough to hide the whole face.
func (s Studio) drawHand(picture *image.Gray, progress float64) {
	width := s.Width * 2 / 5
	left := int(progress*float64(s.Width+width)) - width
	for x := max(left, 0); x < min(left+width, s.Width); x++ {
		for y := s.Height / 6; y < s.Height; y++ {
			picture.Pix[y*s.Width+x] = toByte(150 + 30*wave(float64(x-left), 4/float64(width)) + 15*wave(float64(y), 6/float64(s.Height)))
		}
	}
}

// writeVideo writes a script as an uncompressed YUV4MPEG2 (.y4m) video.
func (s Studio) writeVideo(w io.Writer, script Script, seconds float64) error {
	out := bufio.NewWriter(w) // Flush reports any error
	fmt.Fprintf(out, "YUV4MPEG2 W%d H%d F%d:1 Ip A1:1 Cmono\n", s.Width, s.Height, s.Rate)
	s.Film(script, seconds, func(picture *image.Gray, _ float64) { fmt.Fprintf(out, "FRAME\n%s", picture.Pix) })
	return out.Flush()
}

// Clip returns the path of a temporary video of a drawn head, 320×240 at 15 frames a second.
func Clip(tb testing.TB, script Script, seconds float64) string {
	tb.Helper()
	f, err := os.Create(filepath.Join(tb.TempDir(), "clip.y4m"))
	if err != nil {
		tb.Fatal(err)
	}
	defer f.Close()
	if err := (Studio{Drawn(1), 320, 240, 15}).writeVideo(f, script, seconds); err != nil {
		tb.Fatal(err)
	}
	return f.Name()
}

// Program returns the path of the checkout's camera program, and skips the test if it is not built.
func Program(tb testing.TB) string {
	tb.Helper()
	path := filepath.Join(shared.Root(tb), "bin", face.ProgramName)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("needs bin/%s, which 'make camera' builds", face.ProgramName)
	}
	return path
}
