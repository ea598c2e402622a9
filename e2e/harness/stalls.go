package harness

import (
	"net"
	"strings"
	"syscall"
)

// LongGame returns the path of a game of 9,999 guesses.
func LongGame(api *Process, code string) string {
	c := api.Connect()
	defer c.Close()
	game := c.NewGame(`{"max_guesses":10000,"code":"` + code + `"}`)
	for range 9999 {
		c.OK("POST", game+"/guesses", GuessBody(strings.Repeat("1", len(code)), 0))
	}
	return game
}

// DialStalled opens a connection that the test will not read. It has the small
// packets of a real network, without which the kernel would buffer a whole reply.
func DialStalled(api *Process) net.Conn {
	dialer := net.Dialer{Control: func(_, _ string, socket syscall.RawConn) error {
		return socket.Control(func(fd uintptr) {
			_ = syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, syscall.TCP_MAXSEG, 1400)
			_ = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF, 4096)
		})
	}}
	tcp := must(dialer.Dial("tcp", api.Addr))
	api.Cleanup(func() { tcp.Close() })
	return tcp
}
