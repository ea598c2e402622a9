package harness

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"
)

// Conn is one HTTP connection. Unlike http.Client it never retries, so it hides
// no dropped request, and it is light enough to share two cores with a server.
type Conn struct {
	Addr   string
	tcp    net.Conn
	reader *bufio.Reader
}

// Reply is the status and the body of a response.
type Reply struct {
	Status int
	Body   []byte
}

// Answer has the fields of every reply that these tests read.
type Answer struct {
	ID, Status, Code, Reason, Guess, Keys string
	Turn                                  int
	Guesses                               []Answer
}

// Answer decodes the reply.
func (r Reply) Answer() Answer {
	var decoded struct {
		Answer
		Status any // a number in problems
	}
	if err := json.Unmarshal(r.Body, &decoded); err != nil {
		panic(fmt.Errorf("%w in %d %s", err, r.Status, r.Body))
	}
	decoded.Answer.Status = fmt.Sprint(decoded.Status)
	return decoded.Answer
}

// Succeeded panics unless the reply is a success.
func (r Reply) Succeeded() Reply {
	if r.Status >= 300 {
		panic(r.String())
	}
	return r
}

func (r Reply) String() string { return fmt.Sprintf("%d %s", r.Status, r.Body) }

// Connect returns a connection that opens when needed and closes with the test.
func (p *Process) Connect() *Conn {
	c := &Conn{Addr: p.Addr}
	p.Cleanup(c.Close)
	return c
}

// Close closes the connection. The next request opens another.
func (c *Conn) Close() {
	if c.tcp != nil {
		c.tcp.Close()
		c.tcp = nil
	}
}

// Do sends a request. Each of the headers is a whole line, such as "Host-Key: x".
func (c *Conn) Do(method, path, body string, headers ...string) (_ Reply, err error) {
	if c.tcp == nil {
		if c.tcp, err = net.Dial("tcp", c.Addr); err != nil {
			return Reply{}, err
		}
		c.reader = bufio.NewReader(c.tcp)
	}
	_ = c.tcp.SetDeadline(time.Now().Add(Patience))
	// A failed write shows as a failed read.
	_, _ = fmt.Fprintf(c.tcp, "%s %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n%s\r\n%s",
		method, path, len(body), strings.Join(append(headers, ""), "\r\n"), body)
	response, err := http.ReadResponse(c.reader, nil)
	if err != nil {
		c.Close()
		return Reply{}, err
	}
	content, err := io.ReadAll(response.Body)
	if err != nil || response.Close {
		c.Close()
	}
	return Reply{response.StatusCode, content}, err
}

// OK makes a request that must succeed.
func (c *Conn) OK(method, path, body string) Reply {
	return must(c.Do(method, path, body)).Succeeded()
}

// Refused makes a request that must fail for the given reason.
func Refused(t testing.TB, c *Conn, reason, method, path, body string) {
	t.Helper()
	if r := must(c.Do(method, path, body)); r.Answer().Reason != reason {
		t.Errorf("%s %s: %v, want %s", method, path, r, reason)
	}
}

// IsReady asks /readyz.
func (c *Conn) IsReady() bool { return must(c.Do("GET", "/readyz", "")).Status == 200 }
