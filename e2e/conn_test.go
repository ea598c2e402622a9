package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

// conn is one HTTP connection. Unlike http.Client it never retries, so it hides
// no dropped request, and it is light enough to share two cores with a server.
type conn struct {
	addr   string
	tcp    net.Conn
	reader *bufio.Reader
}

type reply struct {
	status int
	body   []byte
}

// answer has the fields of every reply that these tests read.
type answer struct {
	ID, Status, Code, Reason, Guess, Keys string
	Turn                                  int
	Guesses                               []answer
}

func (r reply) answer() answer {
	var decoded struct {
		answer
		Status any // a number in problems
	}
	if err := json.Unmarshal(r.body, &decoded); err != nil {
		panic(fmt.Errorf("%w in %d %s", err, r.status, r.body))
	}
	decoded.answer.Status = fmt.Sprint(decoded.Status)
	return decoded.answer
}

func (r reply) succeeded() reply {
	if r.status >= 300 {
		panic(r.String())
	}
	return r
}

func (r reply) String() string { return fmt.Sprintf("%d %s", r.status, r.body) }

// connect returns a connection that opens when needed and closes with the test.
func (p *process) connect() *conn {
	c := &conn{addr: p.addr}
	p.Cleanup(c.close)
	return c
}

func (c *conn) close() {
	if c.tcp != nil {
		c.tcp.Close()
		c.tcp = nil
	}
}

// do sends a request. Each of the headers is a whole line, such as "Host-Key: x".
func (c *conn) do(method, path, body string, headers ...string) (_ reply, err error) {
	if c.tcp == nil {
		if c.tcp, err = net.Dial("tcp", c.addr); err != nil {
			return reply{}, err
		}
		c.reader = bufio.NewReader(c.tcp)
	}
	_ = c.tcp.SetDeadline(time.Now().Add(time.Minute))
	// A failed write shows as a failed read.
	_, _ = fmt.Fprintf(c.tcp, "%s %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n%s\r\n%s",
		method, path, len(body), strings.Join(append(headers, ""), "\r\n"), body)
	response, err := http.ReadResponse(c.reader, nil)
	if err != nil {
		c.close()
		return reply{}, err
	}
	content, err := io.ReadAll(response.Body)
	if err != nil || response.Close {
		c.close()
	}
	return reply{response.StatusCode, content}, err
}

// ok makes a request that must succeed.
func (c *conn) ok(method, path, body string) reply {
	return must(c.do(method, path, body)).succeeded()
}

// newGame returns the path of a new game.
func (c *conn) newGame(body string) string {
	return "/games/" + c.ok("POST", "/games", body).answer().ID
}

// guessBody leaves out a turn of 0.
func guessBody(guess string, turn int) string {
	if turn == 0 {
		return `{"guess":"` + guess + `"}`
	}
	return fmt.Sprintf(`{"guess":"%s","turn":%d}`, guess, turn)
}
