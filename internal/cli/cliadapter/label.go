package cliadapter

import (
	"context"
	"fmt"
)

// adviseLabel answers `tenant enable` and `tenant disable`. They write a FissionTenant, which here follows the label.
func (s *session) adviseLabel(context.Context) (int, error) {
	const reason = "here a label makes a namespace a tenant, so this command would change nothing; an administrator runs "
	if s.verb == "enable" {
		return 0, fmt.Errorf(reason+"`kubectl label namespace %s --overwrite fission.io/managed=true`", s.tenant.namespace)
	}
	return 0, fmt.Errorf(reason+"`kubectl label namespace %s fission.io/managed- fission.io/enabled-`, after which `nswatcher status %[1]s` says what is left to do", s.tenant.namespace)
}
