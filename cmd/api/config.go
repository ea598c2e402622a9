package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"time"
)

type config struct {
	addr           string
	store          string
	ttl            time.Duration // 0 means the defaults
	maxMemoryMB    int64
	maxFileMB      int64
	backupDir      string        // empty means beside the file
	backupEvery    time.Duration // 0 means off
	corsOrigins    []string
	rateLimit      float64
	createLimit    int
	trustedProxies []*net.IPNet
	metricsAddr    string // empty means off
	hints          bool
	logLevel       slog.Level
	logFormat      string
	showVersion    bool
	healthcheck    bool
	timeouts       timeouts
	warnings       []string // about settings that have no effect
}

// defaultCreateLimit is enough for a school behind one address, and slows a bot that runs wild.
const defaultCreateLimit = 5000

const usage = `Usage: api [flags]

Each flag but -version and -healthcheck is also an environment variable:
-max-memory-mb is CODEBREAKER_MAX_MEMORY_MB. A flag wins.

`

// parseConfig reads flags and variables. For -h it writes the help and returns flag.ErrHelp.
func parseConfig(args []string, env environment, help io.Writer) (config, error) {
	cfg := config{timeouts: defaultTimeouts}
	addr := "localhost:8080"
	if port := env["PORT"]; port != "" {
		addr = ":" + port
	}
	flags := flag.NewFlagSet("api", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	// Both kinds are read as text first, so that a flag and its variable go through the same parser.
	valued := func(name, fallback, usage string, set func(string) error) setting {
		flags.String(name, fallback, usage)
		return setting{name, set}
	}
	onOrOff := func(name string, fallback bool, usage string, field *bool) setting {
		flags.Bool(name, fallback, usage)
		return setting{name, into(field, parseSwitch)}
	}
	settings := []setting{
		valued("addr", addr, "listen on this `host:port`", into(&cfg.addr, parseAddr)),
		valued("store", "memory", "`where` games are kept: memory, a file such as file:games.db, or a URL such as redis://host:6379 or valkeys+cluster://host:6379", into(&cfg.store, parseText)),
		valued("ttl", "", "keep a game this `long` after its last move, and a challenge after it is due to close (default 24h for a game, and 120d for a challenge)", into(&cfg.ttl, parseDuration)),
		valued("max-memory-mb", "512", "`megabytes` for games in the memory store", into(&cfg.maxMemoryMB, parseMegabytes)),
		valued("max-file-mb", "1024", "`megabytes` for games in the file store", into(&cfg.maxFileMB, parseMegabytes)),
		valued("backup-dir", "", "keep the file store's backups in this `folder`, or make none with off (default: the file's path with .backups added)", into(&cfg.backupDir, parseText)),
		valued("backup-every", "1h", "make a backup when the newest is this `old`", into(&cfg.backupEvery, parseDuration)),
		valued("cors-origins", "*", "`origins` that browsers may call from, with commas between; none turns CORS off", into(&cfg.corsOrigins, parseOrigins)),
		valued("rate-limit", "0", "`requests` a second for each client, with a burst of twice that; 0 is no limit", into(&cfg.rateLimit, parseRate)),
		valued("create-limit", "", "`games`, rounds and challenges that each client may start in an hour; 0 is no limit (default 5000 if other machines can reach the server, and else 0)", into(&cfg.createLimit, parseCreateLimit)),
		valued("trusted-proxies", "", "`CIDRs` whose X-Forwarded-For is believed, with commas between", into(&cfg.trustedProxies, parseNetworks)),
		onOrOff("hints", true, "serve hints and reviews; turn off with -hints=false", &cfg.hints),
		valued("metrics-addr", "", "serve Prometheus /metrics on this `host:port`", into(&cfg.metricsAddr, parseOptionalAddr)),
		valued("log-level", "info", "`level`: debug, info (a line for each request), warn or error", into(&cfg.logLevel, parseLogLevel)),
		valued("log-format", "text", "`format`: text or json", into(&cfg.logFormat, parseLogFormat)),
	}
	flags.BoolVar(&cfg.showVersion, "version", false, "print the version")
	flags.BoolVar(&cfg.healthcheck, "healthcheck", false, "exit with 0 if a server answers at -addr")

	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		_, _ = io.WriteString(help, usage)
		flags.SetOutput(help)
		flags.PrintDefaults()
		return cfg, err
	case err != nil:
		return cfg, fmt.Errorf("%w; -h lists the flags", err)
	case flags.NArg() > 0:
		return cfg, errors.New("an argument is not a flag; write each as -name value, a switch as -hints=false, " +
			"and see -h for the names")
	}

	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for _, s := range settings {
		source, text := "-"+s.name, flags.Lookup(s.name).Value.String()
		if value := env[s.variable()]; value != "" && !given[s.name] {
			source, text, given[s.name] = s.variable(), value, true
		}
		if text == "" && !given[s.name] {
			continue // it has no default, or one that depends on other settings
		}
		// The value stays out of the message, since it may hold a password.
		if err := s.set(strings.TrimSpace(text)); err != nil {
			return cfg, fmt.Errorf("%s %w", source, err)
		}
	}
	if !given["create-limit"] && cfg.isReachableByOthers() {
		cfg.createLimit = defaultCreateLimit
	}
	for _, name := range env.unknownVariables(settings) {
		cfg.warnings = append(cfg.warnings, "the variable "+name+" is no setting, and is ignored; -h lists the settings")
	}
	if strings.EqualFold(cfg.backupDir, "off") {
		cfg.backupDir, cfg.backupEvery = "", 0
	}
	if _, isFile := cfg.storeFile(); given["backup-every"] && (!isFile || cfg.backupEvery == 0) {
		cfg.warnings = append(cfg.warnings, "-backup-every is set, but backups need a file store, and a -backup-dir that is not off")
	}
	return cfg, nil
}

// isReachableByOthers reports whether other machines can call the server, directly or through a proxy.
func (cfg config) isReachableByOthers() bool {
	host, _, _ := net.SplitHostPort(cfg.addr)
	isLoopback := strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
	return !isLoopback || len(cfg.trustedProxies) > 0
}

// setting is a flag that is also an environment variable.
type setting struct {
	name string
	set  func(text string) error
}

func (s setting) variable() string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(s.name, "-", "_"))
}

func into[T any](field *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		*field, err = parse(text)
		return err
	}
}
