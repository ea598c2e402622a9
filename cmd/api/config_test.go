package main

import (
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"
)

// parse reads a command line such as "PORT=80 -ttl 1h".
func parse(line string) (config, error) {
	var variables []string
	args := strings.Fields(line)
	for len(args) > 0 && strings.Contains(args[0], "=") && args[0][0] != '-' {
		variables, args = append(variables, args[0]+"\r"), args[1:] // as from an env file saved on Windows
	}
	return parseConfig(args, environmentOf(variables), io.Discard)
}

func TestDefaults(t *testing.T) {
	cfg, err := parse("")
	if err != nil || cfg.addr != "localhost:8080" || cfg.ttl != 0 || cfg.maxMemoryMB != 512 || cfg.maxFileMB != 1024 ||
		!slices.Equal(cfg.corsOrigins, []string{"*"}) || cfg.logLevel != slog.LevelInfo || cfg.logFormat != "text" ||
		cfg.store != "memory" || cfg.rateLimit != 0 || cfg.createLimit != 0 || cfg.trustedProxies != nil || cfg.metricsAddr != "" ||
		cfg.backupDir != "" || cfg.backupEvery != time.Hour {
		t.Errorf("%+v, %v", cfg, err)
	}
}

func TestFlagBeatsVariableBeatsPort(t *testing.T) {
	for line, want := range map[string]string{
		"PORT=1":                             ":1",
		"PORT=1 CODEBREAKER_ADDR=":           ":1",
		"PORT=1 CODEBREAKER_ADDR=:2":         ":2",
		"PORT=x CODEBREAKER_ADDR=y -addr :3": ":3",
	} {
		if cfg, err := parse(line); err != nil || cfg.addr != want {
			t.Errorf("%s: %q, %v; want %q", line, cfg.addr, err, want)
		}
	}
}

func TestHintsSwitch(t *testing.T) {
	for line, want := range map[string]bool{"": true, "-hints=false": false, "CODEBREAKER_HINTS=0": false, "CODEBREAKER_HINTS=false -hints": true} {
		if cfg, err := parse(line); err != nil || cfg.hints != want {
			t.Errorf("%s: %t, %v", line, cfg.hints, err)
		}
	}
}

func TestTTLTakesDays(t *testing.T) {
	for text, hours := range map[string]time.Duration{"30d": 720, "1d12h": 36, "0.5d": 12, "48h": 48, "2562047h": 2562047} {
		if got, err := parseDuration(text); err != nil || got != hours*time.Hour {
			t.Errorf("%s: %v, %v", text, got, err)
		}
	}
}

func TestOriginsAsPeoplePasteThem(t *testing.T) {
	for text, want := range map[string][]string{
		"None": nil,
		"https://App.example/, http://localhost:3000": {"https://app.example", "http://localhost:3000"},
		"https://app.example:443":                     {"https://app.example"},
	} {
		if got, err := parseOrigins(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %q, %v", text, got, err)
		}
	}
}

func TestTrustedProxies(t *testing.T) {
	for text, want := range map[string]string{"none": "[]", "10.1.2.3/8, ::1,192.0.2.1": "[10.0.0.0/8 ::1/128 192.0.2.1/32]"} {
		if got, err := parseNetworks(text); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%s: %v, %v", text, got, err)
		}
	}
}

func TestBadValuesGetOneClearLine(t *testing.T) {
	for line, want := range map[string]string{
		"-addr 8080":                        "-addr must be a host and a port",
		"PORT=http":                         "PORT takes the number alone",
		"-ttl 106752d":                      "at most 2562047h",
		"-ttl 1.2.3d":                       "-ttl must be",
		"-ttl 0d":                           "-ttl must be",
		"-ttl 7w":                           "-ttl must be a time of 1s or more",
		"-ttl 3000000h":                     "at most 2562047h",
		"-backup-every 500ms":               "-backup-every must be a time of 1s or more",
		"-create-limit -1":                  "-create-limit must be a whole number",
		"CODEBREAKER_CREATE_LIMIT=1.5":      "CODEBREAKER_CREATE_LIMIT must be a whole number",
		"CODEBREAKER_TTL=0":                 "CODEBREAKER_TTL must be",
		"CODEBREAKER_MAX_MEMORY_MB=1GB":     "CODEBREAKER_MAX_MEMORY_MB must be a whole number",
		"-cors-origins example.com":         "-cors-origins must be",
		"-cors-origins https://a.example/x": "without a path",
		"-cors-origins=":                    "-cors-origins must be",
		"-log-level loud":                   "-log-level must be debug, info, warn or error",
		"-log-format xml":                   "-log-format must be text or json",
		"-rate-limit NaN":                   "-rate-limit must be a number",
		"-rate-limit -1":                    "-rate-limit must be a number",
		"-trusted-proxies proxy.example":    "-trusted-proxies must be addresses or CIDRs",
		"-metrics-addr 9090":                "-metrics-addr must be a host and a port",
		"CODEBREAKER_HINTS=maybe":           "CODEBREAKER_HINTS must be true or false",
		"-hints false":                      "-hints=false",
		"-addr=127 .0.0.1:80":               "-name value", // as PowerShell splits -addr=127.0.0.1:80
		"-port 80":                          "not defined: -port",
		"serve":                             "not a flag",
	} {
		if _, err := parse(line); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: %v, want %q", line, err, want)
		}
	}
}

func TestBackupEveryWithoutBackupsWarns(t *testing.T) {
	for line, want := range map[string]int{
		"":                                  0,
		"-backup-dir off":                   0,
		"-store file:a.db -backup-every 1d": 0,
		"CODEBREAKER_BACKUP_EVERY=1h":       1,
		"-store file:a.db -backup-every 1h -backup-dir off": 1,
	} {
		if cfg, err := parse(line); err != nil || len(cfg.warnings) != want {
			t.Errorf("%s: %q, %v", line, cfg.warnings, err)
		}
	}
}

func TestVariableThatIsNoSettingIsNamedWithoutItsValue(t *testing.T) {
	for _, name := range []string{"CODEBREAKER_STORAGE", "CODEBREAKER_PORT", "CODEBREAKER_VERSION"} {
		cfg, err := parse(name + "=hunter2")
		if err != nil || len(cfg.warnings) != 1 || !strings.Contains(cfg.warnings[0], name+" ") || strings.Contains(cfg.warnings[0], "hunter2") {
			t.Errorf("%s: %q, %v", name, cfg.warnings, err)
		}
	}
	cfg, err := parse("HOME=/ CODEBREAKER_STORE=memory CODEBREAKER_SERVICE_HOST=10.0.0.1 CODEBREAKER_SERVICE_PORT_HTTP=80 " +
		"CODEBREAKER_PORT=tcp://10.0.0.1:80 CODEBREAKER_PORT_8080_TCP_ADDR=10.0.0.1 CODEBREAKER_REDIS_SERVICE_PORT=6379")
	if err != nil || len(cfg.warnings) != 0 {
		t.Errorf("%q, %v", cfg.warnings, err)
	}
}

func TestServerThatOthersCanReachLimitsNewGames(t *testing.T) {
	for line, want := range map[string]int{
		"":                                       0,
		"-addr 127.0.0.1:0":                      0,
		"-addr [::1]:80":                         0,
		"-trusted-proxies none":                  0,
		"-addr :8080":                            5000,
		"-addr 192.168.1.2:80":                   5000,
		"-addr games.example:80":                 5000,
		"PORT=80":                                5000,
		"-trusted-proxies ::1":                   5000,
		"-addr :8080 -create-limit 0":            0,
		"PORT=80 CODEBREAKER_CREATE_LIMIT=0":     0,
		"-trusted-proxies ::1 -create-limit 600": 600,
	} {
		if cfg, err := parse(line); err != nil || cfg.createLimit != want {
			t.Errorf("%s: %d, %v; want %d", line, cfg.createLimit, err, want)
		}
	}
}
