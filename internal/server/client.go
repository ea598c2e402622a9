package server

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// clientOf says who sent a request. It counts an IPv6 /64 as one client, since
// one subscriber has all of it.
func (s *server) clientOf(r *http.Request) netip.Addr {
	addr := s.senderOf(r)
	if addr.Is6() {
		return netip.PrefixFrom(addr, 64).Masked().Addr()
	}
	return addr
}

// senderOf believes X-Forwarded-For only as far as trusted proxies wrote it.
// Echo's own reader gives up on an entry with a port, which some proxies write.
func (s *server) senderOf(r *http.Request) netip.Addr {
	sender := parseHop(r.RemoteAddr)
	if !s.trusts(sender) {
		return sender
	}
	forwardedFor := strings.Join(r.Header[echo.HeaderXForwardedFor], ",") // the header may come more than once
	hops := strings.Split(forwardedFor, ",")
	for _, hop := range slices.Backward(hops) {
		earlier := parseHop(hop)
		if !earlier.IsValid() || !s.trusts(sender) {
			break
		}
		sender = earlier
	}
	return sender
}

func (s *server) trusts(addr netip.Addr) bool {
	hasAddr := func(network *net.IPNet) bool { return network.Contains(addr.AsSlice()) }
	return slices.ContainsFunc(s.TrustedProxies, hasAddr)
}

// parseHop reads an address with or without a port. For other text it returns an invalid one.
func parseHop(text string) netip.Addr {
	text = strings.TrimSpace(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap()
	}
	addr, _ := netip.ParseAddr(strings.Trim(text, "[]"))
	return addr.Unmap()
}
