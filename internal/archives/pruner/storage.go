package pruner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/fission/fission/pkg/auth/hmac"
)

// LocalDirectory is where the storage service keeps archives on a volume.
const LocalDirectory = "/fission/fission-functions"

// maxListingBytes holds about 700,000 archive ids.
const maxListingBytes = 64 << 20

// Storage is a client of the engine's storage service.
type Storage struct {
	// Deleted is told of each archive that this client has deleted.
	Deleted func(Archive)

	endpoint  string
	prefix    string
	client    *http.Client
	archiveID *regexp.Regexp
}

// Archive is one file in storage. Namespace is that whose key has uploaded it, or empty.
type Archive struct{ ID, Namespace, UUID string }

// NewStorage returns a client of the storage service at address. It signs with the master key, or
// not at all if that is empty. The directory is LocalDirectory, or for S3 the subdirectory of the
// bucket.
func NewStorage(address, directory string, master []byte) (*Storage, error) {
	base, err := url.Parse(address)
	if err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return nil, fmt.Errorf("%q is not an http or https URL", address)
	}
	transport := http.DefaultTransport
	if len(master) > 0 {
		transport = hmac.ServiceSigner(master, hmac.ServiceStoragesvc, transport, time.Now)
	}
	// The engine lists a bucket by bare prefix, so "fission" also yields "fission-staging/…", and
	// no prefix yields the whole bucket. Only names that this install could have made are ours.
	prefix := strings.TrimSuffix(path.Join(directory, "name"), "name")
	return &Storage{
		Deleted:   func(Archive) {},
		prefix:    prefix,
		endpoint:  base.JoinPath("v1", "archive").String(),
		client:    &http.Client{Transport: transport, Timeout: requestTimeout},
		archiveID: regexp.MustCompile(`^` + regexp.QuoteMeta(prefix) + `(?:_tenant_/([^/]+)/)?(` + uuidPattern + `)$`),
	}, nil
}

// Of returns a namespace's archive.
func (s *Storage) Of(namespace, uuid string) Archive {
	return Archive{s.prefix + path.Join("_tenant_", namespace, uuid), namespace, uuid}
}

// List returns this install's archives, and the number of other files beside them.
func (s *Storage) List(ctx context.Context) (archives []Archive, foreign int, err error) {
	body, err := s.call(ctx, http.MethodGet, s.endpoint)
	if err != nil {
		return nil, 0, err
	}
	// The engine answers 200 with no body when it cannot read its store.
	if len(body) == 0 {
		return nil, 0, errors.New("the storage service sent an empty answer; its log has the cause")
	}
	var ids []string
	if err := json.Unmarshal(body, &ids); err != nil {
		return nil, 0, fmt.Errorf("the answer is not a complete list: %w", err)
	}
	for _, id := range ids {
		if match := s.archiveID.FindStringSubmatch(id); match != nil {
			archives = append(archives, Archive{id, match[1], match[2]})
		}
	}
	return archives, len(ids) - len(archives), nil
}

// Delete deletes an archive.
func (s *Storage) Delete(ctx context.Context, archive Archive) error {
	_, err := s.call(ctx, http.MethodDelete, s.endpoint+"?id="+url.QueryEscape(archive.ID))
	if err == nil {
		s.Deleted(archive)
	}
	return err
}

// Measure reads an archive to its end, because the storage service tells no size.
func (s *Storage) Measure(ctx context.Context, archive Archive) (int64, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.endpoint+"?id="+url.QueryEscape(archive.ID), nil)
	if err != nil {
		return 0, err
	}
	response, err := s.client.Do(request)
	if err != nil {
		return 0, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return 0, fmt.Errorf("the storage service answered %s for %s", response.Status, archive.ID)
	}
	return io.Copy(io.Discard, response.Body)
}

func (s *Storage) call(ctx context.Context, method, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()

	body, err := io.ReadAll(io.LimitReader(response.Body, maxListingBytes+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("reading the answer: %w", err)
	case response.StatusCode == http.StatusUnauthorized:
		return nil, errors.New("the storage service refused the signature: it and the pruner must hold the same master key, so restart both after a rotation")
	case response.StatusCode != http.StatusOK:
		return nil, fmt.Errorf("the storage service answered %s: %.200s", response.Status, strings.TrimSpace(string(body)))
	case len(body) > maxListingBytes:
		return nil, fmt.Errorf("the answer is larger than the limit of %d MiB", maxListingBytes>>20)
	}
	return body, nil
}
