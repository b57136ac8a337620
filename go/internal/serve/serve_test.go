package serve

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"gamedp/internal/input"
)

const (
	hello       = "conform 1\n"
	goodRequest = "predict-diff 10\n4 5 3 7 10"
	goodReply   = "0 2 0\n5\n"
)

func rejection(message string) string {
	return fmt.Sprintf("2 0 %d\nerror: %s\n", len(message)+len("error: \n"), message)
}

func expectReplies(t *testing.T, requests io.Reader, want string) {
	t.Helper()
	var out strings.Builder
	if err := Loop(requests, &out); err != nil || out.String() != hello+want {
		t.Errorf("got %q, %v, want %q", out.String(), err, hello+want)
	}
}

func TestRepliesComeInOrder(t *testing.T) {
	const requests = goodRequest + "nim 3\n1\n2" + "predict-diff 0\n" + goodRequest
	want := goodReply + rejection(`task: expected a known task, found "nim"`) +
		rejection("n: expected an integer, found end of input") + goodReply
	expectReplies(t, strings.NewReader(requests), want)
	expectReplies(t, iotest.OneByteReader(strings.NewReader(requests)), want)
}

func TestBrokenRequestEndsTheLoop(t *testing.T) {
	for _, broken := range []string{
		"\n", "predict-diff\n", "predict-diff \n", "predict-diff 3", "predict-diff -1\n", "predict-diff +1\n1",
		"predict-diff 1\r\n1", "predict-diff  1\n1", "predict-diff 99999999999999999999\n",
		"predict-diff 3\n", "predict-diff 3\n1 ", "predict-diff 99999999999\n1", strings.Repeat("x", 2*bufferBytes),
	} {
		var out strings.Builder
		err := Loop(strings.NewReader(goodRequest+broken), &out)
		if err == nil || !strings.HasPrefix(err.Error(), "request: ") || out.String() != hello+goodReply {
			t.Errorf("%.40q: got %q, %v", broken, out.String(), err)
		}
	}
}

type blanks struct{}

func (blanks) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = ' '
	}
	return len(p), nil
}

// padded returns a valid request of length bytes for the named task, and then goodRequest.
func padded(name string, length int64) io.Reader {
	header := strings.NewReader(fmt.Sprintf("%s %d\n", name, length))
	return io.MultiReader(header, io.LimitReader(blanks{}, length-3), strings.NewReader("1 5"+goodRequest))
}

func TestLargestInputIsAnswered(t *testing.T) {
	expectReplies(t, padded("predict-diff", input.MaxBytes), goodReply+goodReply)
}

func TestOversizedInputIsDiscarded(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for name, message := range map[string]string{
		"predict-diff": "input: expected at most 67108864 bytes, found more",
		"nim":          `task: expected a known task, found "nim"`,
	} {
		expectReplies(t, padded(name, input.MaxBytes+1), rejection(message)+goodReply)
	}
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > input.MaxBytes/16 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

// A client sends one chunk for each read, and logs the reads and writes in order.
type client struct {
	chunks, log []string
}

func (c *client) Read(buffer []byte) (int, error) {
	c.log = append(c.log, "read")
	if len(c.chunks) == 0 {
		return 0, io.EOF
	}
	chunk := c.chunks[0]
	c.chunks = c.chunks[1:]
	return copy(buffer, chunk), nil
}

func (c *client) Write(data []byte) (int, error) {
	c.log = append(c.log, string(data))
	return len(data), nil
}

func TestRepliesAreFlushedBeforeEachReadAndNoSooner(t *testing.T) {
	// The chunks end inside a header, inside a body, and between requests.
	c := &client{chunks: []string{goodRequest + goodRequest + "predict-", "diff 3\n1 5predict-diff 3\n1", " 5"}}
	want := []string{hello, "read", goodReply + goodReply, "read", goodReply, "read", goodReply, "read"}
	if err := Loop(c, c); err != nil || !slices.Equal(c.log, want) {
		t.Errorf("got %q, %v, want %q", c.log, err, want)
	}
}
