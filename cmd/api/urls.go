package main

import (
	"net"
	"strings"
)

// urlAttrs tell the log where a server that listens on addr can be reached.
func urlAttrs(addr string) []any {
	attrs := []any{"url", localURL(addr)}
	interfaces, _ := net.Interfaces() // without them, the line only lacks the hint
	var own []net.Addr
	for _, in := range interfaces {
		if addrs, err := in.Addrs(); err == nil && in.Flags&net.FlagRunning != 0 {
			own = append(own, addrs...)
		}
	}
	if urls := networkURLs(addr, own); len(urls) > 0 {
		attrs = append(attrs, "other_devices", strings.Join(urls, " "))
	}
	return attrs
}

// localURL is where this machine reaches a server that listens on addr.
func localURL(addr string) string {
	host, port, _ := net.SplitHostPort(addr)
	if host == "" || host == "127.0.0.1" || net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, port)
}

// networkURLs are where other devices reach a server that listens on every interface,
// given this machine's own addresses. IPv4 comes first, since people have to type it.
func networkURLs(addr string, own []net.Addr) []string {
	host, port, _ := net.SplitHostPort(addr)
	if !net.ParseIP(host).IsUnspecified() {
		return nil
	}
	var v4, v6 []string
	for _, address := range own {
		ip, _, _ := net.ParseCIDR(address.String())
		switch url := "http://" + net.JoinHostPort(ip.String(), port); {
		case !ip.IsGlobalUnicast(): // loopback or link-local; private networks do count as global
		case ip.To4() != nil:
			v4 = append(v4, url)
		default:
			v6 = append(v6, url)
		}
	}
	return append(v4, v6...)
}
