package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Body is the content of a reply that many clients get. All who take the same
// encoding share one copy, which is made when the first of them asks.
type Body struct {
	etag    string
	plain   func() ([]byte, error)
	gzipped func() []byte
}

// NewBody returns a body with its entity tag, as the ETag header gives it.
func NewBody(content []byte, etag string) Body {
	return Body{
		etag:    etag,
		plain:   func() ([]byte, error) { return content, nil },
		gzipped: sync.OnceValue(func() []byte { return compress(content) }),
	}
}

func newGzippedBody(gzipped []byte, etag string) Body {
	return Body{
		etag:    etag,
		plain:   sync.OnceValues(func() ([]byte, error) { return decompress(gzipped) }),
		gzipped: func() []byte { return gzipped },
	}
}

// Serve sends the body, with gzip if the client accepts that, or 304 if the request names its ETag.
func (b Body) Serve(w http.ResponseWriter, r *http.Request) (err error) {
	header := w.Header()
	header.Set("ETag", b.etag)
	header.Set("Vary", strings.Join(append(header.Values("Vary"), "Accept-Encoding"), ", "))
	var content []byte
	if acceptsGzip(r) {
		content = b.gzipped()
		header.Set("Content-Encoding", "gzip")
		header.Set("Content-Length", strconv.Itoa(len(content))) // ServeContent leaves this out for encoded content
	} else if content, err = b.plain(); err != nil {
		return err
	}
	// Content is small, so it comes whole. That also leaves ServeContent no
	// reason to refuse, which it would do in plain text.
	for _, condition := range []string{"Range", "If-Match"} {
		r.Header.Del(condition)
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	return nil
}

// acceptsGzip reads Accept-Encoding, in which q=0 refuses a coding and * stands for all that are not named.
func acceptsGzip(r *http.Request) (accepts bool) {
	for item := range strings.SplitSeq(strings.Join(r.Header.Values("Accept-Encoding"), ","), ",") {
		coding, params, _ := mime.ParseMediaType(item)
		weight, _ := strconv.ParseFloat(cmp.Or(params["q"], "1"), 64)
		switch coding {
		case "gzip":
			return weight > 0
		case "*":
			accepts = weight > 0
		}
	}
	return accepts
}

// gzipWriters are reused, since each takes about a megabyte.
var gzipWriters = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func compress(content []byte) []byte {
	var gzipped bytes.Buffer
	w := gzipWriters.Get().(*gzip.Writer)
	defer gzipWriters.Put(w)
	w.Reset(&gzipped)
	_, _ = w.Write(content) // a bytes.Buffer never fails
	_ = w.Close()
	return gzipped.Bytes()
}

func decompress(gzipped []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(gzipped))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}
