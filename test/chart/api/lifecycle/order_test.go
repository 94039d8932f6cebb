package lifecycle

import (
	"strconv"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// history reads on to the count-th event of a type, and returns its object.
type history func(kind watch.EventType, count int) client.Object

// follow records the changes of some objects from now on.
func follow(t *testing.T, list client.ObjectList, options ...client.ListOption) history {
	stream, err := rig.Client.Watch(t.Context(), list, options...)
	require.NoError(t, err)
	t.Cleanup(stream.Stop)
	return func(kind watch.EventType, count int) client.Object {
		defer time.AfterFunc(time.Minute, stream.Stop).Stop()
		for event := range stream.ResultChan() {
			if event.Type != kind {
				continue
			}
			if count--; count == 0 {
				return event.Object.(client.Object)
			}
		}
		require.FailNow(t, "the watch ended first", "waiting for %s in %T", kind, list)
		return nil
	}
}

func followRegistration(t *testing.T, namespace string) history {
	return follow(t, &fissionv1.FissionTenantList{}, client.MatchingFields{"metadata.name": namespace})
}

// requireInOrder compares changes of different kinds, which is sound because one etcd numbers them all.
func requireInOrder(t *testing.T, changes ...client.Object) {
	t.Helper()
	var versions []int
	for _, change := range changes {
		version, err := strconv.Atoi(change.GetResourceVersion())
		require.NoError(t, err)
		versions = append(versions, version)
	}
	require.IsIncreasing(t, versions)
}
