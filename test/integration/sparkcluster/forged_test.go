package sparkcluster

import (
	"testing"

	"github.com/berth-operator/berth/internal/engine/spark/cluster"
	"github.com/berth-operator/berth/test/contract"
	"github.com/berth-operator/berth/test/harness"
	standin "github.com/berth-operator/berth/test/standin/sparkcluster"
)

func TestForgedPodsAreNeverDialled(t *testing.T) {
	contract.ForgedPodsAreNeverDialled(t, contract.Kind{
		Manifest: func(name, image string) string { return manifest(name, image, 2) },
		StandIn:  func(env *harness.Env) contract.StandIn { return standin.Attach(env) },
		Drained:  cluster.RoleWorker,
	})
}
