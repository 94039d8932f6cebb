package main

import (
	"context"
	"errors"
	"log"
	"os"
	"path/filepath"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
)

const (
	storageClass = "standard"
	volumeRoot   = "/var/volumes"
)

// provideVolumes backs each claim of the default class with a folder on the node. A released volume stays, as it
// goes with the node.
func provideVolumes(ctx context.Context, client kubernetes.Interface) {
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		claims, err := client.CoreV1().PersistentVolumeClaims("").List(ctx, metav1.ListOptions{ResourceVersion: "0"})
		if err != nil {
			log.Printf("listing claims: %v", err)
			return
		}
		for _, claim := range claims.Items {
			class := claim.Spec.StorageClassName
			if claim.Spec.VolumeName != "" || class == nil || *class != storageClass {
				continue
			}
			if err := provide(ctx, client, &claim); err != nil && !apierrors.IsAlreadyExists(err) {
				log.Printf("providing a volume for %s/%s: %v", claim.Namespace, claim.Name, err)
			}
		}
	}, time.Second)
}

func provide(ctx context.Context, client kubernetes.Interface, claim *corev1.PersistentVolumeClaim) error {
	name := "pvc-" + string(claim.UID)
	folder := filepath.Join(volumeRoot, name)
	// The kubelet applies no fsGroup to a host path, so the folder is open to any user, as on stock kind.
	if err := errors.Join(os.MkdirAll(folder, 0o777), os.Chmod(folder, 0o777)); err != nil {
		return err
	}
	_, err := client.CoreV1().PersistentVolumes().Create(ctx, &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: corev1.PersistentVolumeSpec{
			StorageClassName:       storageClass,
			AccessModes:            claim.Spec.AccessModes,
			Capacity:               claim.Spec.Resources.Requests,
			ClaimRef:               &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
			PersistentVolumeSource: corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: folder}},
		},
	}, metav1.CreateOptions{})
	return err
}
