package track

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"povel/internal/detect/rigid"
)

const (
	viewSide = 272.0 // mm
	grey     = 128
)

// A view is the part of a picture around the head, shrunk to about the skin's
// resolution and with the lighting evened out.
type view struct {
	*image.Gray
	area   image.Rectangle // of the picture
	shrink int
	lens   rigid.Lens
}

// viewAround cuts the view of a head out of a picture.
func viewAround(picture *image.Gray, p rigid.Placement) *view {
	lens := lensOf(picture)
	scale, middle := lens.Focal/p.Origin.Z, lens.Project(p.Origin)
	shrink := max(1, int(scale*skinStep+0.5))
	side := int(scale*viewSide) / shrink * shrink
	corner := image.Pt(int(middle.X)-side/2, int(middle.Y)-side/2)
	return newView(picture, image.Rectangle{corner, corner.Add(image.Pt(side, side))}, shrink)
}

func newView(picture *image.Gray, area image.Rectangle, shrink int) *view {
	lens, k := lensOf(picture), float64(shrink)
	lens.Focal /= k
	lens.Centre.X = (lens.Centre.X - float64(area.Min.X) - (k-1)/2) / k
	lens.Centre.Y = (lens.Centre.Y - float64(area.Min.Y) - (k-1)/2) / k
	small := shrunk(picture, area, shrink)
	even(small, small.Rect.Dx()/12)
	return &view{small, area, shrink, lens}
}

func lensOf(picture *image.Gray) rigid.Lens {
	return rigid.NewLens(picture.Rect.Dx(), picture.Rect.Dy())
}

// suits reports whether a head is still near the middle of the view, and of a size to fit it.
func (v *view) suits(p rigid.Placement) bool {
	side, at := float64(v.Rect.Dx()), v.lens.Project(p.Origin)
	size := v.pixels(p, viewSide) / side
	return math.Hypot(at.X-side/2, at.Y-side/2) < side/16 && 0.9 < size && size < 1.1
}

// pixels returns how long so many mm are at the head.
func (v *view) pixels(p rigid.Placement, mm float64) float64 { return mm * v.lens.Focal / p.Origin.Z }

// level returns how much lighter than grey the view is at a place between pixels.
func (v *view) level(at r2.Vec) float64 {
	side := float64(v.Stride - 1)
	if !(at.X >= 0 && at.Y >= 0 && at.X < side && at.Y < side) {
		return 0
	}
	x, y := int(at.X), int(at.Y)
	fx, fy := at.X-float64(x), at.Y-float64(y)
	upper, lower := v.Pix[y*v.Stride+x:][:2], v.Pix[(y+1)*v.Stride+x:][:2]
	a := float64(upper[0]) + fx*(float64(upper[1])-float64(upper[0]))
	b := float64(lower[0]) + fx*(float64(lower[1])-float64(lower[0]))
	return a + fy*(b-a) - grey
}

// shrunk averages an area of a picture over squares. Beyond the picture its edge repeats.
func shrunk(picture *image.Gray, area image.Rectangle, k int) *image.Gray {
	small := image.NewGray(image.Rect(0, 0, area.Dx()/k, area.Dy()/k))
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	from := min(max(area.Min.X, 0), width-1)
	sums := make([]uint32, min(max(area.Max.X, from+1), width)-from)
	for y := range small.Rect.Dy() {
		clear(sums)
		for dy := range k {
			row := picture.Pix[min(max(area.Min.Y+y*k+dy, 0), height-1)*picture.Stride+from:][:len(sums)]
			for x, level := range row {
				sums[x] += uint32(level)
			}
		}
		for x := range small.Stride {
			var sum uint32
			for dx := range k {
				sum += sums[min(max(area.Min.X+x*k+dx-from, 0), len(sums)-1)]
			}
			small.Pix[y*small.Stride+x] = uint8(sum / uint32(k*k))
		}
	}
	return small
}

// even gives each neighbourhood of a square picture the same brightness and nearly
// the same contrast, so that passing light and shade do not look like motion.
func even(img *image.Gray, radius int) {
	const contrast, noise = 40, 5
	n := img.Stride
	type moments struct{ sum, squares int32 }
	columns := make([]moments, n)
	source := append([]uint8(nil), img.Pix...)
	addRow := func(y int, sign int32) {
		for x, level := range source[min(max(y, 0), n-1)*n:][:n] {
			columns[x].sum += sign * int32(level)
			columns[x].squares += sign * int32(level) * int32(level)
		}
	}
	for y := -radius; y < radius; y++ {
		addRow(y, 1)
	}
	share := 1 / float32((2*radius+1)*(2*radius+1))
	for y := range n {
		addRow(y+radius, 1)
		var box moments
		for x := -2 * radius; x < n; x++ {
			entering := columns[min(max(x+radius, 0), n-1)]
			box.sum, box.squares = box.sum+entering.sum, box.squares+entering.squares
			if x < 0 {
				continue
			}
			mean := float32(box.sum) * share
			spread := float32(math.Sqrt(float64(float32(box.squares)*share - mean*mean + noise*noise)))
			img.Pix[y*n+x] = uint8(min(max(int32(grey+contrast*(float32(source[y*n+x])-mean)/spread), 0), 255))
			leaving := columns[max(x-radius, 0)]
			box.sum, box.squares = box.sum-leaving.sum, box.squares-leaving.squares
		}
		addRow(y-radius, -1)
	}
}

// likeness returns the correlation of two patches, or 0 if one leaves its picture.
func likeness(a *image.Gray, atA r2.Vec, b *image.Gray, atB r2.Vec) float64 {
	const radius, side = 5, 11
	patch := func(at r2.Vec) image.Rectangle {
		return image.Rect(0, 0, side, side).Add(image.Pt(int(at.X+0.5)-radius, int(at.Y+0.5)-radius))
	}
	inA, inB := patch(atA), patch(atB)
	if !inA.In(a.Rect) || !inB.In(b.Rect) {
		return 0
	}
	var sa, sb, saa, sbb, sab int
	for y := range side {
		rowB := b.Pix[b.PixOffset(inB.Min.X, inB.Min.Y+y):][:side]
		for x, level := range a.Pix[a.PixOffset(inA.Min.X, inA.Min.Y+y):][:side] {
			p, q := int(level), int(rowB[x])
			sa, sb, saa, sbb, sab = sa+p, sb+q, saa+p*p, sbb+q*q, sab+p*q
		}
	}
	const n = side * side
	return float64(n*sab-sa*sb) / math.Sqrt(float64(n*saa-sa*sa+n*n)*float64(n*sbb-sb*sb+n*n))
}
