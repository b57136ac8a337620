// Package pcg is the PCG32 generator (XSH RR 64/32), whose draws are the same in every language.
package pcg

import "math/bits"

const multiplier = 6364136223846793005

// A Generator is one stream of random numbers.
type Generator struct {
	state, increment uint64
}

// New seeds a Generator as Rust's rand_pcg::Pcg32::new does.
func New(seed, stream uint64) *Generator {
	increment := stream<<1 | 1
	return &Generator{(seed+increment)*multiplier + increment, increment}
}

// Uint32 returns the next raw output.
func (g *Generator) Uint32() uint32 {
	old := g.state
	g.state = old*multiplier + g.increment
	return bits.RotateLeft32(uint32((old>>18^old)>>27), -int(old>>59))
}

// Draw returns a value from low to high, ends included. It skips the few
// outputs that would make some values likelier than others.
func (g *Generator) Draw(low, high int64) int64 {
	span := high - low + 1
	for {
		if output := int64(g.Uint32()); output >= (1<<32)%span {
			return low + output%span
		}
	}
}

// Row returns n draws.
func (g *Generator) Row(n int, low, high int64) []int64 {
	row := make([]int64, n)
	for i := range row {
		row[i] = g.Draw(low, high)
	}
	return row
}
