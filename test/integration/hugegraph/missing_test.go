package hugegraph

import (
	"testing"

	"github.com/berth-operator/berth/test/contract"
	"github.com/berth-operator/berth/test/harness"
	standin "github.com/berth-operator/berth/test/standin/hugegraph"
)

func TestAnyChildMayBeMissing(t *testing.T) {
	contract.OutlastMissingChildren(t, contract.Kind{
		Manifest: func(name, image string) string { return manifest(name, image, "") },
		StandIn:  func(env *harness.Env) contract.StandIn { return standin.Attach(env) },
	})
}
