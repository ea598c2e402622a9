package harness

import (
	"io"
	"net"
	"testing"
)

// ServeConnections passes the API's commands on to target, and leaves the replies to carry.
func ServeConnections(t testing.TB, target string, carry func(api, redis net.Conn)) string {
	listener := listen()
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			api, err := listener.Accept()
			if err != nil {
				return
			}
			redis, err := net.Dial("tcp", target)
			if err != nil {
				api.Close() // the test has stopped Redis
				continue
			}
			go func() {
				_, _ = io.Copy(redis, api)
				redis.Close()
			}()
			go func() {
				carry(api, redis)
				api.Close()
			}()
		}
	}()
	return listener.Addr().String()
}

// StartDistant returns an address from which each reply of Redis comes after a delay.
func StartDistant(t testing.TB, r Redis, delay func()) string {
	return ServeConnections(t, r.Addr, func(api, redis net.Conn) {
		for buffer := make([]byte, 4096); ; {
			n, err := redis.Read(buffer)
			if err != nil {
				return
			}
			delay()
			_, _ = api.Write(buffer[:n])
		}
	})
}
