package main

import (
	"net"
	"strings"
	"testing"
)

func TestURLsForOtherDevices(t *testing.T) {
	var own []net.Addr
	for _, text := range []string{"127.0.0.1", "::1", "fe80::1", "169.254.0.7", "2001:db8::7", "192.168.1.23"} {
		own = append(own, &net.IPNet{IP: net.ParseIP(text), Mask: net.CIDRMask(120, 128)})
	}
	const all = "http://192.168.1.23:8080 http://[2001:db8::7]:8080"
	for addr, want := range map[string]string{"[::]:8080": all, "0.0.0.0:8080": all, "127.0.0.1:8080": "", "192.168.1.23:8080": ""} {
		if got := strings.Join(networkURLs(addr, own), " "); got != want {
			t.Errorf("%s: got %q, want %q", addr, got, want)
		}
	}
}
