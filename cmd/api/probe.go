package main

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

// probe asks the server at addr whether it is up. The image has no curl to do so.
func probe(ctx context.Context, addr string, timeout time.Duration) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, localURL(addr)+"/healthz", nil)
	if err != nil {
		return err
	}
	withoutProxy := &http.Transport{DisableKeepAlives: true}
	client := http.Client{Timeout: timeout, Transport: withoutProxy}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", request.URL, response.Status)
	}
	return nil
}
