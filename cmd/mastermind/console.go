package main

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// escape begins what a terminal sends for an arrow key, Home or Delete.
const escape = "\x1b"

// console is the player's keyboard and screen.
type console struct {
	in  *bufio.Reader
	out io.Writer
}

// say writes a line. If the screen is gone, there is nobody left to tell.
func (c console) say(format string, args ...any) {
	_, _ = fmt.Fprintf(c.out, format+"\n", args...)
}

// ask returns the answer in lower case, or false at the end of input.
func (c console) ask(question string) (string, bool) {
	_, _ = fmt.Fprint(c.out, question, " ")
	line, err := c.in.ReadString('\n')
	if err != nil && line == "" {
		c.say("")
		return "", false
	}
	// The terminal has not moved its cursor, so the rest of the line is not what the player meant.
	if strings.Contains(line, escape) {
		c.say("Arrow keys and the like do not work here. Type it again, and correct it with Backspace.")
		return c.ask(question)
	}
	line = strings.TrimPrefix(line, "\uFEFF") // from a file saved on Windows
	return strings.ToLower(strings.TrimSpace(line)), true
}

// count writes "1 turn" or "2 turns".
func count[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
