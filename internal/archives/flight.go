package archives

import "sync"

const (
	// maxUpload is the largest body that the engine takes. It reads one whole, at twice its size, before it looks at the
	// signature (pkg/auth/hmac/verifier.go). So this is also the most that it is given at once.
	maxUpload = 256 << 20
	// leastUpload is what a smaller upload counts as.
	leastUpload = 1 << 20
	// maxSpooled bounds the disk that all uploads take on their way. The second half is for those who have none in flight.
	maxSpooled = 2 << 30
	// maxRequests bounds one caller's requests in flight.
	maxRequests = 256
)

// flight counts the requests that have begun and not ended.
type flight struct {
	mutex  sync.Mutex
	bytes  int64
	shares map[string]*share
}

// share is one caller's.
type share struct {
	requests int
	bytes    int64
	// storing is held from the check of the quota until the upload is recorded.
	storing chan struct{}
}

// begin returns nil if a request must be refused. A caller's only upload may be larger than its limit, which may be zero for none.
func (f *flight) begin(caller string, size, limit int64) (_ *share, end func()) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	own := f.shares[caller]
	if own == nil {
		own = &share{storing: make(chan struct{}, 1)}
	}
	fits := f.bytes+size <= maxSpooled
	if own.bytes > 0 {
		fits = f.bytes+size <= maxSpooled/2 && (limit == 0 || own.bytes+size <= limit)
	}
	if own.requests >= maxRequests || size > 0 && !fits {
		return nil, nil
	}
	f.shares[caller], f.bytes, own.bytes, own.requests = own, f.bytes+size, own.bytes+size, own.requests+1
	return own, func() {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		if f.bytes, own.bytes, own.requests = f.bytes-size, own.bytes-size, own.requests-1; own.requests == 0 {
			delete(f.shares, caller)
		}
	}
}
