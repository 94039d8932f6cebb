package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// profileServer starts a CPU profile of the API server, if -profiles asks for them, and returns the wait for it.
// It lasts a second for each hundred tenants, which is less than any contender needs.
func (s *stage) profileServer(ctx context.Context, contender string, size int) (wait func() error) {
	var taking errgroup.Group
	if s.profiles != "" {
		taking.Go(func() error {
			request := s.Clientset.Discovery().RESTClient().Get().AbsPath("/debug/pprof/profile")
			data, err := request.Param("seconds", fmt.Sprint(max(1, size/100))).DoRaw(ctx)
			if err != nil {
				return fmt.Errorf("profile the API server: %w", err)
			}
			return os.WriteFile(filepath.Join(s.profiles, fmt.Sprintf("%s-%d.pprof", contender, size)), data, 0o600)
		})
	}
	return taking.Wait
}
