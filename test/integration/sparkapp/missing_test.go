package sparkapp_test

import (
	"testing"

	"github.com/berth-operator/berth/test/contract"
	"github.com/berth-operator/berth/test/harness"
)

func TestAnyChildMayBeMissing(t *testing.T) {
	contract.OutlastMissingChildren(t, contract.Kind{
		Manifest: func(name, image string) string { return manifest(name, image, "") },
		StandIn:  func(env *harness.Env) contract.StandIn { withExecutors(env); return standIn{} },
	})
}
