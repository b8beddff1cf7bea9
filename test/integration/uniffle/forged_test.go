package uniffle

import (
	"testing"

	"github.com/berth-operator/berth/internal/engine/uniffle"
	"github.com/berth-operator/berth/test/contract"
	"github.com/berth-operator/berth/test/harness"
	standin "github.com/berth-operator/berth/test/standin/uniffle"
)

func TestForgedPodsAreNeverDialled(t *testing.T) {
	contract.ForgedPodsAreNeverDialled(t, contract.Kind{
		Manifest: func(name, image string) string { return configMap(name, "") + resource(name, image, 2, 2, fullUpgrade) },
		StandIn:  func(env *harness.Env) contract.StandIn { return standin.Attach(env) },
		Drained:  uniffle.RoleServer,
	})
}
