package main

import (
	"net"
	"net/netip"
	"strings"
	"testing"
)

func TestURLsForOtherDevices(t *testing.T) {
	var own []ownAddress
	for _, line := range []string{
		"lo 127.0.0.1", "lo ::1", "docker0 172.17.0.1", "corp 10.8.0.2", "virbr0 192.168.122.1",
		"eth0 fe80::1", "eth0 169.254.0.7", "eth0 2001:db8::7", "eth0 10.1.2.3", "wlan0 192.168.1.23",
	} {
		name, ip, _ := strings.Cut(line, " ")
		own = append(own, ownAddress{netip.MustParseAddr(ip), net.Interface{Name: name}})
	}
	own[3].on.Flags = net.FlagPointToPoint // a VPN under a name of its own
	const all = "http://192.168.1.23:8080 (wlan0) http://10.1.2.3:8080 (eth0) http://[2001:db8::7]:8080 (eth0) " +
		"http://172.17.0.1:8080 (docker0) http://10.8.0.2:8080 (corp) http://192.168.122.1:8080 (virbr0)"
	for addr, want := range map[string]string{"[::]:8080": all, "0.0.0.0:8080": all, "127.0.0.1:8080": "", "192.168.1.23:8080": ""} {
		if got := strings.Join(networkURLs(addr, own), " "); got != want {
			t.Errorf("%s: got %q, want %q", addr, got, want)
		}
	}
}
