package task

// A factorSieve lists the divisors of numbers up to a limit, in a few steps for each divisor.
// Trial division takes √n steps for n, which is too slow for a million numbers.
type factorSieve struct {
	leastPrime []int // leastPrime[n] is the least prime factor of n, for n ≥ 2.
	found      []int // Each call of divisors reuses this memory.
}

func newFactorSieve(limit int) *factorSieve {
	leastPrime := make([]int, limit+1)
	for p := 2; p <= limit; p++ {
		if leastPrime[p] != 0 {
			continue
		}
		for multiple := p; multiple <= limit; multiple += p {
			if leastPrime[multiple] == 0 {
				leastPrime[multiple] = p
			}
		}
	}
	return &factorSieve{leastPrime: leastPrime}
}

// divisors returns all the divisors of n, 1 and n included. The next call overwrites them.
//
// It takes one prime p of n at a time. The divisors found before p are multiplied by p, those
// products by p again, and so on, as often as p divides n. For 12, the prime 2 extends
// [1] to [1 2] and then to [1 2 4], and the prime 3 adds [3 6 12].
func (s *factorSieve) divisors(n int) []int {
	found := append(s.found[:0], 1)
	for n > 1 {
		p, countBefore := s.leastPrime[n], len(found)
		for ; s.leastPrime[n] == p; n /= p {
			for _, divisor := range found[len(found)-countBefore:] {
				found = append(found, divisor*p)
			}
		}
	}
	s.found = found
	return found
}
