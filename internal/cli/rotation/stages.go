package rotation

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// stageAnnotation holds, on the master key's Secret, the stage of an unfinished rotation. It is written with the keys.
const stageAnnotation = "fission.io/rotation"

const accepting, signing, dropping = "accepting", "signing", "dropping"

// signers check no signature, so they need a restart only when the key to sign with changes.
var signers = []string{"buildermgr", "kubewatcher", "mcp", "mqtrigger-kafka", "timer"}

const byHand = "change the key there in three stages, and run `nswatcher master-key settle` after each (docs/guides/administrators/rotate-keys.md)"

// Rotate replaces the master key with a random one, or finishes a rotation that was interrupted.
func (r Release) Rotate(ctx context.Context) error {
	release, err := r.layout(ctx)
	if err != nil {
		return err
	}
	master, err := r.master(ctx, release.master)
	if err != nil {
		return err
	}
	stage, err := stageOf(master, release)
	if err != nil {
		return err
	}
	if err := r.rotateFrom(ctx, release, master, stage); err != nil {
		return fmt.Errorf("%w\nThe rotation is unfinished; run this command again to go on with it", err)
	}
	r.say("The master key is new, and the old one is no longer accepted.")
	return nil
}

// stageOf gives the stage to go on with, or says why this program may not write the key.
func stageOf(master *corev1.Secret, release layout) (string, error) {
	stage, hasTwo := master.Annotations[stageAnnotation], len(master.Data[oldKeyField]) > 0
	switch owner := metav1.GetControllerOf(master); {
	case release.fromValues:
		return "", errors.New("the next upgrade would put back the key that the values give in internalAuth: " + byHand)
	case owner != nil:
		return "", fmt.Errorf("the %s %s would put back its key in the Secret %s: %s", owner.Kind, owner.Name, master.Name, byHand)
	case hasTwo && stage != accepting && stage != signing:
		return "", fmt.Errorf("the Secret %s has the field %q, so a rotation by hand is under way: finish it, remove that field, and run `nswatcher master-key settle`", master.Name, oldKeyField)
	case hasTwo:
		return stage, nil
	case stage == signing || stage == dropping:
		return dropping, nil
	}
	return "", nil
}

func (r Release) rotateFrom(ctx context.Context, release layout, master *corev1.Secret, stage string) error {
	// The update names the version that was read, so of two rotations at once only one gets on.
	enter := func(next string, key, oldKey []byte) error {
		setKeys(master, key, oldKey)
		if metav1.SetMetaDataAnnotation(&master.ObjectMeta, stageAnnotation, next); next == "" {
			delete(master.Annotations, stageAnnotation)
		}
		if err := r.API.Update(ctx, master); err != nil {
			return fmt.Errorf("write the Secret %s: %w", master.Name, err)
		}
		stage = next
		return nil
	}
	if stage == "" {
		// Each text carries 128 random bits.
		if err := enter(accepting, master.Data[keyField], []byte(rand.Text()+rand.Text())); err != nil {
			return err
		}
	}
	if stage == accepting {
		r.say("Stage 1 of 3: accept the new key")
		if err := r.settle(ctx, release, master, signers); err != nil {
			return err
		}
		if err := enter(signing, master.Data[oldKeyField], master.Data[keyField]); err != nil {
			return err
		}
	}
	if stage == signing {
		r.say("Stage 2 of 3: sign with the new key")
		// The storage service signs nothing, and accepts both keys already.
		if err := r.settle(ctx, release, master, []string{storageName}); err != nil {
			return err
		}
		if err := enter(dropping, master.Data[keyField], nil); err != nil {
			return err
		}
	}
	r.say("Stage 3 of 3: drop the old key")
	if err := r.settle(ctx, release, master, signers); err != nil {
		return err
	}
	return enter("", master.Data[keyField], nil)
}

// Settle brings the keys that the master key's Secret has now to all that hold them, and returns when they have them.
func (r Release) Settle(ctx context.Context) error {
	release, err := r.layout(ctx)
	if err != nil {
		return err
	}
	master, err := r.master(ctx, release.master)
	if err != nil {
		return err
	}
	if err := r.settle(ctx, release, master, nil); err != nil {
		return err
	}
	r.say("This stage is complete.")
	return nil
}

// settle completes one stage. It leaves the spared workloads as they run.
func (r Release) settle(ctx context.Context, release layout, master *corev1.Secret, spared []string) error {
	isStale, err := r.spreadKeys(ctx, release, master)
	if err != nil {
		return err
	}
	if err := r.replaceWaitingPods(ctx, isStale); err != nil {
		return err
	}
	// A function's pod needs a key only as it starts, so it is replaced just once, to be rid of the old one.
	var deployed []metav1.PartialObjectMetadata
	isLast := len(master.Data[oldKeyField]) == 0
	if isLast {
		if deployed, err = r.pods(ctx, deployedPods, isStale); err != nil {
			return err
		}
	}
	if err := r.restartControlPlane(ctx, master, spared); err != nil {
		return err
	}
	if isLast {
		if err := r.replaceServingPods(ctx, isStale); err != nil {
			return err
		}
	}
	if err := r.rollFunctions(ctx, master, deployed); err != nil {
		return err
	}
	served, err := r.served(ctx, release)
	if err != nil {
		return err
	}
	if err := r.repeatBuilds(ctx, lastWrite(master), served); err != nil {
		return err
	}
	now, err := r.master(ctx, master.Name)
	if err != nil {
		return err
	}
	if !sameKeys(now, master) {
		return fmt.Errorf("something else changed the keys in the Secret %s meanwhile; if a tool keeps that Secret, %s", master.Name, byHand)
	}
	*master = *now
	return nil
}
