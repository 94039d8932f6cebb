package pruner

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// install is a store, its cluster's Packages, and a pruner that has a brake.
type install struct {
	*testing.T
	pruner   *Pruner
	stored   *store
	packages []fissionv1.Package
	uploads  int
	// listed runs after each listing of the Packages.
	listed func()
}

func newInstall(t *testing.T) *install {
	i := &install{T: t, listed: func() {}}
	i.pruner, i.stored, _ = newPruner(t, LocalDirectory, master)
	i.restart()
	return i
}

func (i *install) restart() {
	i.pruner = &Pruner{Packages: i, Storage: i.pruner.Storage, Brake: &Brake{}, Log: i.pruner.Log}
}

func (i *install) List(context.Context, metav1.ListOptions) (*fissionv1.PackageList, error) {
	defer i.listed()
	return &fissionv1.PackageList{Items: slices.Clone(i.packages)}, nil
}

// upload stores archives and returns their ids. An empty namespace stands for the master key.
func (i *install) upload(namespace string, count int) (ids []string) {
	folder := LocalDirectory
	if namespace != "" {
		folder += "/_tenant_/" + namespace
	}
	for range count {
		i.uploads++
		ids = append(ids, folder+"/"+uuid(i.uploads))
	}
	i.stored.ids = append(i.stored.ids, ids...)
	return ids
}

// name makes a Package for each archive.
func (i *install) name(ids ...string) []string {
	for _, id := range ids {
		i.packages = append(i.packages, fissionv1.Package{
			ObjectMeta: metav1.ObjectMeta{Name: id, Generation: 1},
			Spec:       fissionv1.PackageSpec{Deployment: fissionv1.Archive{URL: storageURL(id)}},
		})
	}
	return ids
}

// drop deletes the Packages that were made for these archives.
func (i *install) drop(ids ...string) {
	i.packages = slices.DeleteFunc(i.packages, func(item fissionv1.Package) bool { return slices.Contains(ids, item.Name) })
}

// rebuild gives the first Package a new archive several times, and returns the last.
func (i *install) rebuild(namespace string, times int) string {
	last := i.upload(namespace, times)[times-1]
	i.packages[0].Generation += int64(times)
	i.packages[0].ManagedFields = []metav1.ManagedFieldsEntry{{Time: new(metav1.Now())}}
	i.packages[0].Spec.Deployment.URL = storageURL(last)
	return last
}

// passes returns all that several passes delete.
func (i *install) passes(count int) (pruned []string) {
	for range count {
		pruned = append(pruned, pass(i.T, i.pruner)...)
	}
	return pruned
}

func (i *install) requireHeld(reason Reason, ids []string) {
	i.Helper()
	require.Empty(i, i.passes(5))
	var held []string
	for _, hold := range i.pruner.Brake.Held() {
		require.Equal(i, reason, hold.Reason, hold.ID)
		held = append(held, hold.ID)
	}
	require.ElementsMatch(i, ids, held)
}

func (i *install) requireOnly(ids ...string) {
	i.Helper()
	for range 2 {
		i.passes(1)
		require.Empty(i, i.pruner.Brake.Held())
	}
	require.ElementsMatch(i, ids, i.stored.ids)
}

func TestARestoreLosesNoArchiveHoweverLateItsPackagesAre(t *testing.T) {
	for _, namespace := range []string{"team", ""} {
		for _, size := range []int{1, 3, 40} {
			t.Run(fmt.Sprintf("%d in %q", size, namespace), func(t *testing.T) {
				i := newInstall(t)
				ids := i.upload(namespace, size)
				for restored := range ids {
					i.requireHeld(MostUnnamed, ids[restored:])
					i.name(ids[restored])
				}
				i.requireOnly(ids...)
			})
		}
	}
}

func TestAVolumeThatIsRestoredBesideARunningPrunerIsHeld(t *testing.T) {
	i := newInstall(t)
	i.passes(1)
	ids := i.upload("team", 10)
	i.name(ids[0])
	i.requireHeld(MostUnnamed, ids[1:])
}

func TestPackagesThatVanishTogetherAreWaitedForAcrossARestart(t *testing.T) {
	i := newInstall(t)
	lost := i.name(i.upload("team", 6)...)
	i.name(i.upload("team", 2)...)
	i.passes(1)
	i.drop(lost...)
	// The many changes of a Package that is left are too old to explain them.
	i.packages[0].Generation = 50
	i.packages[0].ManagedFields = []metav1.ManagedFieldsEntry{{Time: new(metav1.NewTime(time.Now().AddDate(0, 0, -2)))}}
	i.requireHeld(MostUnnamed, lost)

	i.name(i.upload("other", 20)...)
	i.requireHeld(MostUnnamed, lost)
	i.restart()
	i.requireHeld(UnnamedAtStart, lost)
}

func TestAPartialRestoreIsHeld(t *testing.T) {
	t.Run("one small tenant is missing", func(t *testing.T) {
		i := newInstall(t)
		i.name(i.upload("large", 100)...)
		i.requireHeld(UnnamedAtStart, i.upload("small", 1))
	})
	t.Run("a fifth of a tenant is missing", func(t *testing.T) {
		i := newInstall(t)
		i.name(i.upload("team", 8)...)
		i.requireHeld(UnnamedAtStart, i.upload("team", 2))
	})
	t.Run("the last few are trickling in", func(t *testing.T) {
		i := newInstall(t)
		i.name(i.upload("team", 97)...)
		late := i.upload("team", 3)
		i.passes(1)
		i.name(late[0])
		i.requireHeld(PackagesArriving, late[1:])
	})
}

func TestOrdinaryGarbageGoesWithoutTheBrake(t *testing.T) {
	t.Run("one function is rebuilt all day", func(t *testing.T) {
		i := newInstall(t)
		i.passes(1)
		i.name(i.upload("team", 1)...)
		for range 3 {
			i.requireOnly(i.rebuild("team", 10))
		}
	})
	t.Run("the pruner restarts after rebuilds", func(t *testing.T) {
		i := newInstall(t)
		i.name(i.upload("team", 1)...)
		i.requireOnly(i.rebuild("team", 10))
	})
	t.Run("uploads come to nothing", func(t *testing.T) {
		i := newInstall(t)
		kept := i.name(i.upload("team", 1)...)
		i.passes(1)
		i.upload("team", 5)
		i.requireOnly(kept...)
	})
	t.Run("an upload with the master key comes to nothing while a tenant is deleted", func(t *testing.T) {
		i := newInstall(t)
		kept, deleted := i.name(i.upload("stays", 1)...), i.name(i.upload("goes", 1)...)
		i.passes(1)
		i.upload("", 1)
		i.drop(deleted...)
		i.requireOnly(kept...)
	})
	t.Run("one of two tenants is deleted", func(t *testing.T) {
		i := newInstall(t)
		kept, deleted := i.name(i.upload("stays", 3)...), i.name(i.upload("goes", 3)...)
		i.passes(1)
		i.drop(deleted...)
		i.requireOnly(kept...)
	})
	t.Run("a tenant comes and goes between two passes", func(t *testing.T) {
		i := newInstall(t)
		kept := i.name(i.upload("stays", 3)...)
		i.passes(1)
		i.upload("preview", 2)
		i.requireOnly(kept...)
	})
	t.Run("the pruner starts beside a few strays", func(t *testing.T) {
		i := newInstall(t)
		kept := i.name(i.upload("team", 18)...)
		i.upload("team", 2)
		i.requireOnly(kept...)
	})
}

func TestOneTenantsHoldStopsNoOthersPruning(t *testing.T) {
	i := newInstall(t)
	i.name(i.upload("busy", 1)...)
	held := i.upload("late", 1)
	i.passes(1)
	last := i.rebuild("busy", 3)
	i.passes(2)
	require.ElementsMatch(t, append(held, last), i.stored.ids)
}

func TestAReleaseCoversWhatIsHeldThenAndNoMore(t *testing.T) {
	i := newInstall(t)
	first, second := i.upload("first", 2), i.upload("second", 2)
	i.requireHeld(MostUnnamed, slices.Concat(first, second))
	server := httptest.NewServer(i.pruner.Brake.Handler(i.pruner.Log))
	defer server.Close()
	lever := Lever(server.Listener.Addr().String())

	released, err := lever.Release(t.Context(), "first")
	require.NoError(t, err)
	require.Len(t, released, 2)
	i.name(first[0])
	require.Equal(t, first[1:], i.passes(1), "a released archive that has got its Package stays")

	_, err = lever.Release(t.Context())
	require.NoError(t, err)
	later := i.upload("third", 2)
	require.Equal(t, second, i.passes(1))
	i.requireHeld(MostUnnamed, later)
}

func TestAnArchiveIsCheckedAgainstFreshPackagesBeforeItGoes(t *testing.T) {
	setUp := func(t *testing.T) (*install, []string) {
		i := newInstall(t)
		i.name(i.upload("team", 1)...)
		i.passes(1)
		strays := i.upload("team", 3)
		i.passes(1)
		return i, strays
	}
	t.Run("a Package comes right after the pass's listing", func(t *testing.T) {
		i, strays := setUp(t)
		i.listed = func() { i.name(strays[0]) }
		require.NotContains(t, i.passes(1), strays[0])
	})
	t.Run("a Package comes during a slow run of deletions", func(t *testing.T) {
		i, strays := setUp(t)
		inner := i.pruner.Storage.client.Transport
		i.pruner.Storage.client.Transport = roundTripper(func(request *http.Request) (*http.Response, error) {
			if request.Method == http.MethodDelete {
				i.name(strays[2])
				time.Sleep(300 * time.Millisecond)
			}
			return inner.RoundTrip(request)
		})
		require.NotContains(t, i.passes(1), strays[2])
		require.Contains(t, i.stored.ids, strays[2])
	})
}

type roundTripper func(*http.Request) (*http.Response, error)

func (r roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return r(request) }
