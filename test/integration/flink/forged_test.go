package flink

import (
	"testing"

	"github.com/berth-operator/berth/internal/engine/flink/render"
	"github.com/berth-operator/berth/test/contract"
	"github.com/berth-operator/berth/test/harness"
	standin "github.com/berth-operator/berth/test/standin/flink"
)

func TestForgedPodsAreNeverDialled(t *testing.T) {
	contract.ForgedPodsAreNeverDialled(t, contract.Kind{
		Manifest: func(name, _ string) string { return manifest(name, job, checkpointing) },
		StandIn:  func(env *harness.Env) contract.StandIn { return standin.Attach(env) },
		Drained:  render.TaskManager,
	})
}
