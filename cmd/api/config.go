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
	flags := flag.NewFlagSet("api", flag.ContinueOnError)
	settings := defineFlags(flags, &cfg, env)
	if err := parseFlags(flags, args, help); err != nil {
		return cfg, err
	}
	given, err := applySettings(settings, flags, env)
	if err != nil {
		return cfg, err
	}

	if !given["create-limit"] && cfg.isReachableByOthers() {
		cfg.createLimit = defaultCreateLimit
	}
	if strings.EqualFold(cfg.backupDir, "off") {
		cfg.backupDir = ""
		cfg.backupEvery = 0
	}
	for _, name := range env.unknownVariables(settings) {
		warning := "the variable " + name + " is no setting, and is ignored; -h lists the settings"
		cfg.warnings = append(cfg.warnings, warning)
	}
	if given["backup-every"] && !cfg.makesBackups() {
		warning := "-backup-every is set, but backups need a file store, and a -backup-dir that is not off"
		cfg.warnings = append(cfg.warnings, warning)
	}
	return cfg, nil
}

// defineFlags returns those flags that are also variables. Each sets its field of cfg.
func defineFlags(flags *flag.FlagSet, cfg *config, env environment) []setting {
	flags.BoolVar(&cfg.showVersion, "version", false, "print the version")
	flags.BoolVar(&cfg.healthcheck, "healthcheck", false, "exit with 0 if a server answers at -addr")

	// Both kinds are read as text first, so that a flag and its variable go through the same parser.
	valued := func(name, fallback string, set func(string) error, usage string) setting {
		flags.String(name, fallback, usage)
		return setting{name, set}
	}
	onOrOff := func(name string, fallback bool, field *bool, usage string) setting {
		flags.Bool(name, fallback, usage)
		return setting{name, into(field, parseSwitch)}
	}
	addr := "localhost:8080"
	if port := env["PORT"]; port != "" {
		addr = ":" + port
	}
	return []setting{
		valued("addr", addr, into(&cfg.addr, parseAddr),
			"listen on this `host:port`"),
		valued("store", "memory", into(&cfg.store, parseText),
			"`where` games are kept: memory, a file such as file:games.db, "+
				"or a URL such as redis://host:6379 or valkeys+cluster://host:6379"),
		valued("ttl", "", into(&cfg.ttl, parseDuration),
			"keep a game this `long` after its last move, and a challenge after it is due to close "+
				"(default 24h for a game, and 120d for a challenge)"),
		valued("max-memory-mb", "512", into(&cfg.maxMemoryMB, parseMegabytes),
			"`megabytes` for games in the memory store"),
		valued("max-file-mb", "1024", into(&cfg.maxFileMB, parseMegabytes),
			"`megabytes` for games in the file store"),
		valued("backup-dir", "", into(&cfg.backupDir, parseText),
			"keep the file store's backups in this `folder`, or make none with off "+
				"(default: the file's path with .backups added)"),
		valued("backup-every", "1h", into(&cfg.backupEvery, parseDuration),
			"make a backup when the newest is this `old`"),
		valued("cors-origins", "*", into(&cfg.corsOrigins, parseOrigins),
			"`origins` that browsers may call from, with commas between; none turns CORS off"),
		valued("rate-limit", "0", into(&cfg.rateLimit, parseRate),
			"`requests` a second for each client, with a burst of twice that; 0 is no limit"),
		valued("create-limit", "", into(&cfg.createLimit, parseCreateLimit),
			"`games`, rounds and challenges that each client may start in an hour; 0 is no limit "+
				"(default 5000 if other machines can reach the server, and else 0)"),
		valued("trusted-proxies", "", into(&cfg.trustedProxies, parseNetworks),
			"`CIDRs` whose X-Forwarded-For is believed, with commas between"),
		onOrOff("hints", true, &cfg.hints,
			"serve hints and reviews; turn off with -hints=false"),
		valued("metrics-addr", "", into(&cfg.metricsAddr, parseOptionalAddr),
			"serve Prometheus /metrics on this `host:port`"),
		valued("log-level", "info", into(&cfg.logLevel, parseLogLevel),
			"`level`: debug, info (a line for each request), warn or error"),
		valued("log-format", "text", into(&cfg.logFormat, parseLogFormat),
			"`format`: text or json"),
	}
}

func parseFlags(flags *flag.FlagSet, args []string, help io.Writer) error {
	flags.SetOutput(io.Discard)
	err := flags.Parse(args)
	if errors.Is(err, flag.ErrHelp) {
		_, _ = io.WriteString(help, usage)
		flags.SetOutput(help)
		flags.PrintDefaults()
		return err
	}
	if err != nil {
		return fmt.Errorf("%w; -h lists the flags", err)
	}
	if flags.NArg() > 0 {
		return errors.New("an argument is not a flag; write each as -name value, a switch as -hints=false, " +
			"and see -h for the names")
	}
	return nil
}

// applySettings gives each setting its flag, or else its variable, or else its default.
// It returns the names of those that were given.
func applySettings(settings []setting, flags *flag.FlagSet, env environment) (given map[string]bool, err error) {
	given = map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for _, s := range settings {
		source := "-" + s.name
		text := flags.Lookup(s.name).Value.String()
		if !given[s.name] && env[s.variable()] != "" {
			source = s.variable()
			text = env[source]
			given[s.name] = true
		}
		if text == "" && !given[s.name] {
			continue // it has no default, or one that depends on other settings
		}
		// The value stays out of the message, since it may hold a password.
		if err := s.set(strings.TrimSpace(text)); err != nil {
			return nil, fmt.Errorf("%s %w", source, err)
		}
	}
	return given, nil
}

func (cfg config) makesBackups() bool {
	_, isFile := cfg.storeFile()
	return isFile && cfg.backupEvery > 0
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
