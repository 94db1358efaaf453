// Package htk reads the acoustic models of HTK and Julius, as text (hmmdefs) or
// binary (binhmm), with their HMM lists, and writes them as text.
//
// Models have one feature stream and diagonal covariances. Memory grows with
// the size of the file, whatever its counts claim. A loaded Model is safe for concurrent reading.
package htk

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"

	"povel/asr/mfcc"
	"povel/internal/rawfile"
)

// Limits on a model.
const (
	maxDim    = 8192
	maxStates = 256 // of one HMM
)

// allowance bounds the values that macros, repeat counts and sharing may make of a file.
func allowance(fileSize int) int { return 4<<20 + 4*fileSize }

var errGrowth = errors.New("the model grows to more than 4 values for each byte of the file")

// A Model is a set of HMMs. All its logarithms are natural.
//
// Gaussian g gives a vector x the log density
// -(GConsts[g] + Σ (x[i]-Means[g*Dim+i])² * Precisions[g*Dim+i]) / 2.
type Model struct {
	Kind     mfcc.Kind
	Dim      int
	Analysis *mfcc.Config // the settings that a binhmm holds, or nil

	Means      []float32
	Precisions []float32 // inverse variances
	GConsts    []float32

	Codebooks [][]int32 // of a tied-mixture model: Gaussians that many states share
	States    []State   // indexed by Julius' state id, as the outputs of a network are
	HMMs      []HMM     // the physical ones

	// Logical maps each name that a dictionary can use, such as "a" or "k-a+t", to
	// an index into HMMs. Until a list is read, it holds the physical names.
	Logical map[string]int32
}

// A State is a mixture of Gaussians.
type State struct {
	Codebook   int       // the index of Gaussians in Codebooks, or -1
	Gaussians  []int32   // may be empty
	LogWeights []float32 // one for each of Gaussians; may be -Inf
}

// An HMM is a chain of emitting states between a silent entry and a silent exit.
type HMM struct {
	Name   string
	States []int32 // the emitting ones, as indexes into Model.States

	// Transitions[i][j] is the log probability of going from i to j, or -Inf.
	// Row 0 is the entry, row i is States[i-1], and the last is the exit. HMMs may share it.
	Transitions [][]float32
}

// Load reads a model of either form, and the HMM list at listPath unless that is empty.
func Load(path, listPath string) (*Model, error) {
	data, err := rawfile.Read(path, rawfile.Model)
	if err != nil {
		return nil, err
	}
	m, err := Parse(data, path)
	if err != nil || listPath == "" {
		return m, err
	}
	if data, err = rawfile.Read(listPath, rawfile.Words); err != nil {
		return nil, err
	}
	if err := m.ParseList(data, listPath); err != nil {
		return nil, err
	}
	return m, nil
}

// Parse reads a model of either form from the unpacked content of the file name.
func Parse(data []byte, name string) (*Model, error) {
	parse := parseText
	if bytes.HasPrefix(data, []byte("JBINHMM")) {
		parse = parseBinary
	}
	m, err := parse(data, name)
	if err != nil {
		return nil, err
	}
	if err := m.finish(len(data)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

// finish checks what both forms must satisfy, and indexes the HMMs.
func (m *Model) finish(fileSize int) error {
	if len(m.HMMs) == 0 {
		return errors.New("the file defines no HMM")
	}
	uses := 0 // a decoder lays out a shared mixture once for each state
	for _, s := range m.States {
		uses += len(s.Gaussians)
	}
	if uses > allowance(fileSize) {
		return errGrowth
	}
	for i, p := range m.Precisions {
		if !(p > 0 && p <= math.MaxFloat32) || m.Means[i] < -math.MaxFloat32 || m.GConsts[i/m.Dim] < -math.MaxFloat32 {
			return fmt.Errorf("Gaussian %d has an infinite value, or a variance that is not positive", i/m.Dim+1) //nolint:staticcheck // a proper name
		}
	}
	m.Logical = make(map[string]int32, len(m.HMMs))
	for i, h := range m.HMMs {
		if len(h.States) == 0 || len(h.Transitions) != len(h.States)+2 {
			return fmt.Errorf("HMM %q has %d states but transitions for %d", h.Name, len(h.States)+2, len(h.Transitions))
		}
		if m.Logical[h.Name] = int32(i); len(m.Logical) == i {
			return fmt.Errorf("HMM %q is defined twice", h.Name)
		}
	}
	return nil
}

// squareOf cuts the log probabilities of n×n transitions into rows, and checks them.
func squareOf(values []float32, n int) ([][]float32, error) {
	rows := make([][]float32, n)
	for i := range rows {
		rows[i] = values[i*n : (i+1)*n]
		for j, p := range rows[i] {
			switch {
			case !(p <= 0.01):
				return nil, errors.New("a transition probability is not from 0 to 1")
			case (j == 0 || i == n-1) && p >= -math.MaxFloat32:
				return nil, errors.New("a transition leads into the entry state or out of the exit state")
			}
		}
	}
	return rows, nil
}

// SplitName returns the parts of a name such as "k-a+t". A missing context is empty.
func SplitName(name string) (left, centre, right string) {
	left, centre, found := strings.Cut(name, "-")
	if !found {
		left, centre = "", name
	}
	centre, right, _ = strings.Cut(centre, "+")
	return left, centre, right
}

// JoinName is the reverse of SplitName.
func JoinName(left, centre, right string) string {
	if left != "" {
		centre = left + "-" + centre
	}
	if right != "" {
		centre += "+" + right
	}
	return centre
}

// GConst returns the constant of a Gaussian with these inverse variances.
func GConst(precisions []float32) float32 {
	sum := float64(len(precisions)) * math.Log(2*math.Pi)
	for _, p := range precisions {
		sum -= math.Log(float64(p))
	}
	return float32(sum)
}

func log32(p float32) float32 { return float32(math.Log(float64(p))) }
