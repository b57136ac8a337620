package pcg

import "testing"

func TestKnownOutputs(t *testing.T) {
	g := New(42, 54)
	for i, want := range []uint32{0xa15c02b7, 0x7b47f409, 0xba1d3330, 0x83d2f293, 0xbfa4784b, 0xcbed606e} {
		if got := g.Uint32(); got != want {
			t.Errorf("output %d: got %08x, want %08x", i, got, want)
		}
	}
}

func TestDrawSkipsLowOutputs(t *testing.T) {
	// For this span, 2^32 mod span is 7fffffff, which is above only the second known output.
	const span = 1<<31 + 1
	g := New(42, 54)
	for i, output := range []int64{0xa15c02b7, 0xba1d3330, 0x83d2f293} {
		if got, want := g.Draw(-5, span-6), output%span-5; got != want {
			t.Errorf("draw %d: got %d, want %d", i, got, want)
		}
	}
}
