//go:build e2e && recovery

package kind

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The two tests here run one after the other, with the cluster deleted and made again between them. BACKUP names a folder
// that outlives it.
var recovered = []string{"recovered-shop", "recovered-blog"}

func backupFolder(t *testing.T) string {
	folder := os.Getenv("BACKUP")
	require.NotEmpty(t, folder, "set BACKUP to the absolute path of the backup's folder")
	return folder
}

func TestRecoveryBacksUpTheCluster(t *testing.T) {
	for _, namespace := range recovered {
		cluster.Create(t, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}})
		cluster.Label(t, namespace)
		cluster.WaitReady(t, namespace)
		fillForBackup(t, namespace)
	}
	runBackupScript(t, "backup.sh", backupFolder(t))
}

func TestRecoveryRestoresIntoANewCluster(t *testing.T) {
	for _, namespace := range recovered {
		require.NoError(t, absent(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}), "the cluster is not new")
	}
	runBackupScript(t, "restore.sh", backupFolder(t))
	for _, namespace := range recovered {
		requireRestored(t, namespace)
	}
}
