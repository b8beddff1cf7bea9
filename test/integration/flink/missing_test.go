package flink

import (
	"fmt"
	"testing"

	"github.com/berth-operator/berth/test/contract"
	"github.com/berth-operator/berth/test/harness"
	standin "github.com/berth-operator/berth/test/standin/flink"
)

func TestAnyChildMayBeMissing(t *testing.T) {
	contract.OutlastMissingChildren(t, contract.Kind{
		Manifest: func(name, image string) string {
			return manifest(name, job, checkpointing, fmt.Sprintf("image: {name: %q}", image))
		},
		StandIn: func(env *harness.Env) contract.StandIn { return standin.Attach(env) },
	})
}
