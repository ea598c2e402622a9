package crossbrowser

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"codebreaker/e2e/harness"
)

// command is one of WebDriver's, as a path over HTTP and under its name in Firefox's own protocol.
type command struct{ path, name string }

var (
	navigate       = command{"/url", "Navigate"}
	executeScript  = command{"/execute/sync", "ExecuteScript"}
	performActions = command{"/actions", "PerformActions"}
)

type object = map[string]any

// driver sends a command to a browser, and returns the value in its reply.
type driver func(command, object) (any, error)

// launch starts a program that ends with the test, with all that it has started, and waits until it listens.
func launch(t *testing.T, addr string, argv ...string) (conn net.Conn) {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env = append(os.Environ(), "HOME="+t.TempDir(), "no_proxy=*", "WEBKIT_DISABLE_COMPOSITING_MODE=1")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatalf("%v; make test-browsers installs what this test needs", err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait() // reports the signal
	})
	harness.Eventually(t, argv[0], func() bool {
		conn, _ = net.Dial("tcp", addr)
		return conn != nil
	})
	t.Cleanup(func() { conn.Close() })
	return conn
}

// startWebKit needs a display.
func startWebKit(t *testing.T) driver {
	addr := harness.ReserveAddr(t)
	launch(t, addr, "WebKitWebDriver", "--host=127.0.0.1", "--port="+harness.PortOf(addr))
	post := func(path string, body object) (any, error) {
		client := http.Client{Timeout: harness.Patience}
		response, err := client.Post("http://"+addr+path, "application/json", bytes.NewReader(must(json.Marshal(body))))
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		var reply struct{ Value any }
		if err := json.NewDecoder(response.Body).Decode(&reply); err != nil || response.StatusCode != http.StatusOK {
			return nil, cmp.Or(err, fmt.Errorf("%s: %v", path, reply.Value))
		}
		return reply.Value, nil
	}
	session := must(post("/session", object{"capabilities": object{}})).(object)["sessionId"].(string)
	return func(c command, body object) (any, error) { return post("/session/"+session+c.path, body) }
}

// startFirefox speaks Marionette, since Debian has no geckodriver. Each message is its length, a colon, and JSON.
// FIREFOX names another program, such as the oldest version that the page supports.
func startFirefox(t *testing.T) driver {
	addr, profile := harness.ReserveAddr(t), t.TempDir()
	preferences := fmt.Sprintf(`user_pref("marionette.port", %s); user_pref("network.dns.disabled", true);`, harness.PortOf(addr))
	must(profile, os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600))
	conn := launch(t, addr, cmp.Or(os.Getenv("FIREFOX"), "firefox-esr"), "--headless", "--marionette", "--profile", profile)
	messages := bufio.NewReader(conn)
	receive := func(message any) {
		var length int
		must(conn, conn.SetDeadline(time.Now().Add(harness.Patience)))
		must(fmt.Fscanf(messages, "%d:", &length))
		data := make([]byte, length)
		must(io.ReadFull(messages, data))
		must(message, json.Unmarshal(data, message))
	}
	receive(new(any)) // the greeting
	send := func(c command, body object) (any, error) {
		request := must(json.Marshal([]any{0, 1, "WebDriver:" + c.name, body}))
		must(fmt.Fprintf(conn, "%d:%s", len(request), request))
		var failure any
		var result struct{ Value any }
		if receive(&[]any{new(int), new(int), &failure, &result}); failure != nil {
			return nil, fmt.Errorf("%s: %v", c.name, failure)
		}
		return result.Value, nil
	}
	must(send(command{name: "NewSession"}, object{}))
	return send
}
