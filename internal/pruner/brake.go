package pruner

import (
	"cmp"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"
)

// Reason says why an archive is held.
type Reason string

// The reasons are values of a metric's label.
const (
	// MostUnnamed is a store in which the Packages that are gone outnumber those that are there.
	MostUnnamed Reason = "most-unnamed"
	// UnnamedAtStart is a namespace whose archives were there before their Packages.
	UnnamedAtStart Reason = "unnamed-at-start"
	// PackagesArriving is a restore that is still under way.
	PackagesArriving Reason = "packages-arriving"
)

var explanations = map[Reason]string{
	MostUnnamed:      "more archives lack a Package than have one",
	UnnamedAtStart:   "over a tenth of their namespace's archives lacked a Package when the pruner started",
	PackagesArriving: "they lacked a Package when the pruner started, and others like them have got theirs since",
}

// Hold is an archive that the brake keeps from being deleted.
type Hold struct {
	ID string `json:"id"`
	// Namespace is empty for an archive that was not uploaded with a tenant's key.
	Namespace string `json:"namespace"`
	Reason    Reason `json:"reason"`
}

// Brake tells archives whose Packages may be still to come, as in a restore, from ordinary garbage. It holds them
// until a Package names them or an operator releases them. Other garbage goes meanwhile, so that one tenant's state
// does not fill the volume for all.
//
// It keeps nothing across a restart, after which what it held is judged again as unnamed at the start.
// The zero value is ready, and safe for concurrent use.
type Brake struct {
	mutex sync.Mutex
	// known is nil until the first pass.
	known map[string]history
	// inUse holds the namespaces that had a named archive on the last pass.
	inUse sets.Set[string]
}

// history is what the passes so far have shown of one archive.
type history struct {
	archive
	// atStart is set while an archive of the first listing has not been named.
	atStart bool
	// namedBy is the Package that last named it.
	namedBy string
	// garbage is set once its lack of a Package is explained, or an operator has released it.
	garbage bool
	held    Reason
}

// census counts one namespace's archives on one pass.
type census struct {
	named int
	// strangers have never been seen with a Package.
	strangers []history
	// updates maps each Package that names an archive here to the number of times that it was changed.
	updates map[string]int64
}

// rebuilt reports whether the Packages have been changed often enough to have left all the strangers behind.
// A restored Package starts again at no changes.
func (c *census) rebuilt() bool {
	var total int64
	for _, count := range c.updates {
		total += count
	}
	return int64(len(c.strangers)) <= total
}

// review takes in one pass, and returns the archives that are held after it.
func (b *Brake) review(archives []archive, packages references) []Hold {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	earlier, wasInUse := b.known, b.inUse
	b.known, b.inUse = make(map[string]history, len(archives)), sets.New[string]()

	var named int
	var arriving bool
	// doubtful archives lack a Package, and no rebuild explains that.
	var doubtful []history
	namespaces := map[string]*census{}
	for _, archive := range archives {
		past, seen := earlier[archive.id]
		if !seen {
			past = history{archive: archive, atStart: earlier == nil}
		}
		if namespaces[archive.namespace] == nil {
			namespaces[archive.namespace] = &census{updates: map[string]int64{}}
		}
		home := namespaces[archive.namespace]
		switch owner, isNamed := packages.namedBy[archive.uuid]; {
		case isNamed:
			arriving = arriving || seen && past.atStart
			past = history{archive: archive, namedBy: owner}
			named++
			home.named++
			home.updates[owner] = packages.updates[owner]
			// An upload with the master key has no namespace, and may be meant for any that is in use.
			b.inUse.Insert(archive.namespace, "")
		case past.garbage || past.held != "":
		case past.namedBy == "":
			// A new file among archives that have their Packages is an upload that came to nothing.
			if past.garbage = !seen && wasInUse.Has(archive.namespace); !past.garbage {
				home.strangers = append(home.strangers, past)
			}
		default:
			// A Package that is still there has moved on to another archive.
			if _, past.garbage = packages.updates[past.namedBy]; !past.garbage {
				doubtful = append(doubtful, past)
			}
		}
		b.known[archive.id] = past
	}

	for _, home := range namespaces {
		if home.rebuilt() {
			continue
		}
		doubtful = append(doubtful, home.strangers...)
		atStart := slices.DeleteFunc(slices.Clone(home.strangers), func(stranger history) bool { return !stranger.atStart })
		switch {
		case 10*len(atStart) > len(atStart)+home.named:
			b.hold(atStart, UnnamedAtStart)
		case arriving:
			b.hold(atStart, PackagesArriving)
		}
	}
	if len(doubtful) > named {
		b.hold(doubtful, MostUnnamed)
	}
	return b.holds()
}

func (b *Brake) hold(archives []history, reason Reason) {
	for _, past := range archives {
		past.held = reason
		b.known[past.id] = past
	}
}

// Held lists the archives that are held, by id.
func (b *Brake) Held() []Hold {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.holds()
}

func (b *Brake) holds() []Hold {
	var holds []Hold
	for _, past := range b.known {
		if past.held != "" {
			holds = append(holds, Hold{ID: past.id, Namespace: past.namespace, Reason: past.held})
		}
	}
	slices.SortFunc(holds, func(a, b Hold) int { return cmp.Compare(a.ID, b.ID) })
	return holds
}

// Release lets the pruner delete what is held now in these namespaces, or in all if none is given, and returns it.
// The brake stays on for whatever it holds later.
func (b *Brake) Release(namespaces ...string) []Hold {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	released := slices.DeleteFunc(b.holds(), func(hold Hold) bool {
		return len(namespaces) > 0 && !slices.Contains(namespaces, hold.Namespace)
	})
	for _, hold := range released {
		past := b.known[hold.ID]
		past.held, past.garbage = "", true
		b.known[hold.ID] = past
	}
	return released
}
