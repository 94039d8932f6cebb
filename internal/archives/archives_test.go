package archives

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/internal/engine/stored"
)

func TestWhomAnArchiveBelongsTo(t *testing.T) {
	present, absent := owner{cluster: "here", id: "here.new"}, owner{cluster: "here"}
	restoring := owner{cluster: "here", id: "here.new", restores: true}
	for name, c := range map[string]struct {
		owner
		recorded, want string
	}{
		"its own":                                   {present, "here.new", "here.new"},
		"a namesake's":                              {present, "here.old", stored.Left},
		"a deleted namespace's":                     {absent, "here.old", stored.Left},
		"one that an administrator restores":        {restoring, stored.Left, "here.new"},
		"one from before the record":                {present, stored.Unclaimed, "here.new"},
		"one from another cluster":                  {present, "there.old", "here.new"},
		"one whose namespace is yet to be restored": {absent, "there.old", "there.old"},
		"a namesake's from another cluster":         {present, stored.Left, stored.Left},
	} {
		assert.Equal(t, c.want, c.of(c.recorded), name)
	}
}

func TestAFloodOfUploadsLeavesRoomForANeighbour(t *testing.T) {
	const limit = 128 << 20
	f := &flight{shares: map[string]*share{}}
	var ends []func()
	flood := func(caller string, size, limit int64) (taken int) {
		for ; ; taken++ {
			own, end := f.begin(caller, size, limit)
			if own == nil {
				return taken
			}
			ends = append(ends, end)
		}
	}
	assert.Equal(t, 1, flood("large", maxUpload, limit), "a single upload may pass the limit")
	assert.Equal(t, 4, flood("medium", 32<<20, limit))
	assert.Equal(t, maxRequests, flood("downloads", 0, limit))
	assert.Equal(t, 10, flood("unlimited", 64<<20, 0), "half of the room is for those who have nothing in flight")
	for i := range 4 {
		require.Equal(t, 1, flood(strconv.Itoa(i), maxUpload, limit))
	}
	assert.Zero(t, flood("last", leastUpload, limit))
	assert.Positive(t, flood("last", 0, limit), "downloads go on")
	for _, end := range ends {
		end()
	}
	assert.Empty(t, f.shares)
	assert.Zero(t, f.bytes)
}
