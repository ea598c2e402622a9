package main

import (
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Each parser's error is the rest of a sentence that starts with the setting's name.

func parseAddr(text string) (string, error) {
	_, port, _ := net.SplitHostPort(text)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", errors.New("must be a host and a port up to 65535, such as localhost:8080, " +
			"or :8080 for every interface (PORT takes the number alone)")
	}
	return text, nil
}

func parseOptionalAddr(text string) (string, error) {
	if text == "" || strings.EqualFold(text, "off") {
		return "", nil
	}
	return parseAddr(text)
}

func parseText(text string) (string, error) { return text, nil }

func parseSwitch(text string) (bool, error) {
	on, err := strconv.ParseBool(text)
	if err != nil {
		return false, errors.New("must be true or false")
	}
	return on, nil
}

func parseRate(text string) (float64, error) {
	perSecond, err := strconv.ParseFloat(text, 64)
	isInRange := 0.001 <= perSecond && perSecond <= 1e9
	if err == nil && (perSecond == 0 || isInRange) {
		return perSecond, nil
	}
	return 0, errors.New("must be a number of requests a second from 0.001 to 1000000000, or 0 for no limit")
}

func parseCreateLimit(text string) (int, error) {
	perHour, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0, errors.New("must be a whole number of games an hour up to 2147483647, such as 600, or 0 for no limit")
	}
	return int(perHour), nil
}

func parseNetworks(text string) (networks []*net.IPNet, err error) {
	if strings.EqualFold(text, "none") {
		return nil, nil
	}
	for _, cidr := range splitList(text) {
		if addr, err := netip.ParseAddr(cidr); err == nil {
			cidr = netip.PrefixFrom(addr, addr.BitLen()).String()
		}
		_, network, err := net.ParseCIDR(cidr)
		if err != nil {
			return nil, errors.New("must be addresses or CIDRs, such as 10.0.0.0/8,::1")
		}
		networks = append(networks, network)
	}
	return networks, nil
}

// leadingDays splits 1d12h into the days, which time.ParseDuration does not know, and the rest.
var leadingDays = regexp.MustCompile(`^([0-9.]+)d(.*)$`)

func parseDuration(text string) (time.Duration, error) {
	if parts := leadingDays.FindStringSubmatch(text); parts != nil {
		if days, err := strconv.ParseFloat(parts[1], 64); err == nil {
			text = strconv.FormatFloat(24*days, 'f', -1, 64) + "h" + parts[2]
		}
	}
	duration, err := time.ParseDuration(text)
	if err != nil || duration < time.Second {
		return 0, errors.New("must be a time of 1s or more and at most 2562047h, in d, h, m or s, such as 90m or 30d")
	}
	return duration, nil
}

func parseMegabytes(text string) (int64, error) {
	megabytes, err := strconv.ParseInt(text, 10, 32)
	if err != nil || megabytes < 1 {
		return 0, errors.New("must be a whole number of megabytes from 1 to 2147483647, such as 512")
	}
	return megabytes, nil
}

var errOrigins = errors.New("must be *, none, or origins without a path, " +
	"such as https://example.com,http://localhost:3000")

var defaultPorts = map[string]string{"http": ":80", "https": ":443"}

func parseOrigins(text string) ([]string, error) {
	text = strings.ToLower(text)
	if text == "none" {
		return nil, nil
	}
	origins := splitList(text)
	if len(origins) == 0 {
		return nil, errOrigins
	}
	for i, origin := range origins {
		// Browsers send neither a trailing slash nor the default port.
		origin = strings.TrimSuffix(origin, "/")
		u, err := url.Parse(origin)
		isOrigin := err == nil && u.Host != "" && origin == u.Scheme+"://"+u.Host
		if origin != "*" && !isOrigin {
			return nil, errOrigins
		}
		origins[i] = strings.TrimSuffix(origin, defaultPorts[u.Scheme])
	}
	return origins, nil
}

func parseLogLevel(text string) (level slog.Level, err error) {
	if level.UnmarshalText([]byte(text)) != nil {
		return 0, errors.New("must be debug, info, warn or error")
	}
	return level, nil
}

func parseLogFormat(text string) (string, error) {
	format := strings.ToLower(text)
	if format != "text" && format != "json" {
		return "", errors.New("must be text or json")
	}
	return format, nil
}

func splitList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}
