package builds

import (
	"encoding/json"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"k8s.io/apimachinery/pkg/types"
)

// These are the bodies of the builder manager's calls. The engine's own types would bring its registry and storage
// clients into this program.
type (
	fetchRequest struct {
		FetchType int `json:"fetchType"`
		Package   struct {
			Namespace       string    `json:"namespace"`
			Name            string    `json:"name"`
			UID             types.UID `json:"uid"`
			ResourceVersion string    `json:"resourceVersion"`
			Generation      int64     `json:"generation"`
		} `json:"package"`
		Filename string `json:"filename"`
	}
	buildRequest struct {
		Source  string `json:"srcPkgFilename"`
		Command string `json:"command"`
	}
	buildResponse struct {
		Output string `json:"artifactFilename"`
		Log    string `json:"buildLogs"`
	}
	uploadRequest struct {
		Filename string          `json:"filename"`
		Storage  string          `json:"storagesvcurl"`
		Pack     bool            `json:"archivepackage"`
		Registry json.RawMessage `json:"ociPush,omitempty"`
	}
	uploadResponse struct {
		URL       string                `json:"archiveDownloadUrl,omitempty"`
		Checksum  fissionv1.Checksum    `json:"checksum"`
		OCI       *fissionv1.OCIArchive `json:"oci,omitempty"`
		PushError string                `json:"ociPushError,omitempty"`
	}
)
