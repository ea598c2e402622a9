package main

import (
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strings"
)

// urlAttrs tell the log where a server that listens on addr can be reached.
func urlAttrs(addr string) []any {
	attrs := []any{"url", localURL(addr)}
	if urls := networkURLs(addr, ownAddresses()); len(urls) > 0 {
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

// ownAddress is an address of this machine, with its interface.
type ownAddress struct {
	ip netip.Addr
	on net.Interface
}

func ownAddresses() (own []ownAddress) {
	interfaces, _ := net.Interfaces() // without them, the log only lacks a hint
	for _, in := range interfaces {
		addrs, _ := in.Addrs()
		for _, addr := range addrs {
			prefix, err := netip.ParsePrefix(addr.String())
			isRunning := in.Flags&net.FlagRunning != 0
			if err == nil && isRunning {
				own = append(own, ownAddress{prefix.Addr(), in})
			}
		}
	}
	return own
}

// virtualInterface matches the usual names of bridges for containers and virtual machines, and of VPNs.
var virtualInterface = regexp.MustCompile(`(?i)^(br-|bridge|cni|lx[cd]|podman|u?tun|tap|veth|virbr|wg|zt)` +
	`|docker|tailscale|vbox|virtual|vmnet|vpn|zerotier`)

var homeNetworks = netip.MustParsePrefix("192.168.0.0/16")

// rank is lower for an address that is likelier to work on a phone nearby.
func (a ownAddress) rank() int {
	switch {
	case a.on.Flags&net.FlagPointToPoint != 0, virtualInterface.MatchString(a.on.Name):
		return 3
	case a.ip.Is6(): // an IPv6 address is hard to type
		return 2
	case !homeNetworks.Contains(a.ip):
		return 1
	}
	return 0
}

// networkURLs are where other devices reach a server that listens on every interface, the likeliest first.
func networkURLs(addr string, own []ownAddress) (urls []string) {
	host, port, _ := net.SplitHostPort(addr)
	if !net.ParseIP(host).IsUnspecified() {
		return nil
	}
	slices.SortStableFunc(own, func(a, b ownAddress) int { return a.rank() - b.rank() })
	for _, a := range own {
		if a.ip.IsGlobalUnicast() { // neither loopback nor link-local; private networks do count as global
			hostAndPort := net.JoinHostPort(a.ip.String(), port)
			urls = append(urls, fmt.Sprintf("http://%s (%s)", hostAndPort, a.on.Name))
		}
	}
	return urls
}
