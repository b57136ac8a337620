package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n int
	fmt.Fscan(in, &n)
	a := make([]int64, n)
	for i := range a {
		fmt.Fscan(in, &a[i])
	}
	lead := slices.Clone(a)
	for i := n - 2; i >= 0; i-- {
		for j := i + 1; j < n; j++ {
			lead[j] = max(a[i]-lead[j], a[j]-lead[j-1])
		}
	}
	fmt.Println(lead[n-1])
}
