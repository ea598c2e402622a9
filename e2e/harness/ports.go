package harness

import (
	"errors"
	"fmt"
	"net"
	"syscall"
	"testing"
)

func listen() net.Listener { return must(net.Listen("tcp", "127.0.0.1:0")) }

// ReserveAddr returns a loopback address that nothing else gets until the test ends. It binds to port 0, and keeps
// that socket without listening on it. A server can listen there meanwhile, and find its port free after a restart.
// Redis, which takes port 0 to mean no TCP, could not choose one itself.
func ReserveAddr(t testing.TB) string {
	socket := must(syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0))
	syscall.CloseOnExec(socket)
	t.Cleanup(func() { syscall.Close(socket) })
	if err := errors.Join(syscall.SetsockoptInt(socket, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1), syscall.Bind(socket, &syscall.SockaddrInet4{})); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint("127.0.0.1:", must(syscall.Getsockname(socket)).(*syscall.SockaddrInet4).Port)
}
