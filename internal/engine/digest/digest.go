// Package digest signs requests as the engine does, but without holding their bodies in memory.
package digest

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"time"

	engine "github.com/fission/fission/pkg/auth/hmac"
)

// InMemory is the size from which a body goes to a file.
const InMemory = 64 << 10

// Body is a request's body that has been read once, and can be read again.
type Body struct {
	Size int64
	// Sum is the body's SHA-256, in hexadecimal.
	Sum  string
	head []byte
	file *os.File
}

// Read takes in all of a body. The caller closes the result.
func Read(source io.Reader) (*Body, error) {
	hash := sha256.New()
	source = io.TeeReader(source, hash)
	head, err := io.ReadAll(io.LimitReader(source, InMemory))
	if err != nil {
		return nil, err
	}
	body := &Body{head: head, Size: int64(len(head))}
	if len(head) == InMemory {
		if body.file, err = os.CreateTemp("", "nswatcher-body-"); err != nil {
			return nil, err
		}
		if body.Size, err = io.Copy(body.file, io.MultiReader(bytes.NewReader(head), source)); err != nil {
			return nil, errors.Join(err, body.Close())
		}
		body.head = nil
	}
	body.Sum = hex.EncodeToString(hash.Sum(nil))
	return body, nil
}

// Open returns a reader from the body's start, which works until the body is closed.
func (b *Body) Open() io.ReadCloser {
	if b.file != nil {
		return io.NopCloser(io.NewSectionReader(b.file, 0, b.Size))
	}
	return io.NopCloser(bytes.NewReader(b.head))
}

// Close removes the body's file, if it has one.
func (b *Body) Close() error {
	if b.file == nil {
		return nil
	}
	return errors.Join(b.file.Close(), os.Remove(b.file.Name()))
}

// Sign adds the engine's signature to a request whose body has the sum. Without a key it does nothing.
func Sign(request *http.Request, key []byte, sum string) {
	if len(key) == 0 {
		return
	}
	now := time.Now().Unix()
	request.Header.Set(engine.HeaderTimestamp, strconv.FormatInt(now, 10))
	request.Header.Set(engine.HeaderSignature, signature(request, key, sum, now))
}

// SignedAt returns the time that a request's signature claims, if that is as recent as the engine demands.
func SignedAt(request *http.Request) (seconds int64, recent bool) {
	const skew = 60
	seconds, err := strconv.ParseInt(request.Header.Get(engine.HeaderTimestamp), 10, 64)
	now := time.Now().Unix()
	return seconds, err == nil && now-skew <= seconds && seconds <= now+skew
}

// Verify says whether a request whose body has the sum was signed at that time with the key. An empty key fits nothing.
func Verify(request *http.Request, key []byte, sum string, seconds int64) bool {
	return len(key) > 0 && hmac.Equal([]byte(request.Header.Get(engine.HeaderSignature)), []byte(signature(request, key, sum, seconds)))
}

func signature(request *http.Request, key []byte, sum string, seconds int64) string {
	mac := hmac.New(sha256.New, key)
	mac.Write(fmt.Appendf(nil, "%s\n%s\n%s\n%d", request.Method, request.URL.RequestURI(), sum, seconds-seconds%60))
	return hex.EncodeToString(mac.Sum(nil))
}
