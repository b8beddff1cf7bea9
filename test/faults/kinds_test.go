package faults

import (
	"fmt"
	"time"

	"github.com/berth-operator/berth/internal/engine/flink"
	"github.com/berth-operator/berth/internal/engine/flink/render"
	"github.com/berth-operator/berth/internal/engine/flink/rest"
	"github.com/berth-operator/berth/internal/engine/hugegraph"
	"github.com/berth-operator/berth/internal/engine/spark/application"
	"github.com/berth-operator/berth/internal/engine/spark/cluster"
	"github.com/berth-operator/berth/internal/engine/spark/submit"
	"github.com/berth-operator/berth/internal/engine/uniffle"
	"github.com/berth-operator/berth/internal/lifecycle"
	"github.com/berth-operator/berth/test/contract"
	"github.com/berth-operator/berth/test/harness"
	flinkstandin "github.com/berth-operator/berth/test/standin/flink"
	hugegraphstandin "github.com/berth-operator/berth/test/standin/hugegraph"
	"github.com/berth-operator/berth/test/standin/sparkapp"
	"github.com/berth-operator/berth/test/standin/sparkcluster"
	unifflestandin "github.com/berth-operator/berth/test/standin/uniffle"
)

// kind is how the stories drive one kind. Each resource has as few pods as show all its behaviour.
type kind struct {
	contract.Kind
	served lifecycle.Served
	// fullMatrix gives each write every fault. Without it, a write gets only the crash.
	fullMatrix bool
	// finish ends the job well. It is nil for a kind that runs until it is stopped.
	finish func(*run)
}

var kinds = []kind{{
	served: lifecycle.Serve(flink.Engine{Timing: flink.Timing{
		Poll: 500 * time.Millisecond, Follow: 200 * time.Millisecond, Missing: 10 * time.Second, Retry: 200 * time.Millisecond, Backoff: time.Second,
	}}),
	fullMatrix: true,
	finish:     func(r *run) { r.Engines.(*flinkstandin.Flink).Cluster(subject).End(rest.Finished) },
	Kind: contract.Kind{
		Manifest: manifest(`
apiVersion: flinkoperator.k8s.io/v1beta1
kind: FlinkCluster
metadata: {name: %[1]s}
spec:
  flinkVersion: "2.2"
  image: {name: %[2]q}
  taskManager: {replicas: 2}
  flinkProperties: {execution.checkpointing.interval: 1s}
  job: {jarFile: /opt/counter.jar, savepointsDir: "file:/savepoints"}`),
		StandIn: func(e *harness.Env) contract.StandIn { return flinkstandin.Attach(e) },
		Resize:  `spec: {taskManager: {resources: {requests: {cpu: 1}}}}`,
		Drained: render.TaskManager,
	},
}, {
	served:     lifecycle.Serve(application.Engine{}),
	fullMatrix: true,
	finish:     func(r *run) { r.Engines.Busy(r.resource)() },
	Kind: contract.Kind{
		Manifest: manifest(`
apiVersion: spark.apache.org/v1
kind: SparkApplication
metadata: {name: %[1]s}
spec:
  runtimeVersions: {sparkVersion: 4.1.2}
  mainClass: Main
  jars: local:///main.jar
  sparkConf: {spark.kubernetes.container.image: %[2]q, spark.executor.instances: "1"}
  applicationTolerations: {instanceConfig: {initExecutors: 1}}`),
		StandIn:     func(e *harness.Env) contract.StandIn { return sparkapp.Attach(e) },
		Resize:      `spec: {sparkConf: {spark.driver.cores: "2"}}`,
		Drained:     submit.RoleDriver,
		StopsAtOnce: true,
	},
}, {
	served: lifecycle.Serve(cluster.New()),
	Kind: contract.Kind{
		Manifest: manifest(`
apiVersion: spark.apache.org/v1
kind: SparkCluster
metadata: {name: %[1]s}
spec:
  runtimeVersions: {sparkVersion: 4.1.2}
  clusterTolerations: {instanceConfig: {initWorkers: 2, minWorkers: 2, maxWorkers: 2}}
  sparkConf: {spark.kubernetes.container.image: %[2]q}`),
		StandIn: func(e *harness.Env) contract.StandIn { return sparkcluster.Attach(e) },
		Resize:  `spec: {workerSpec: {statefulSetSpec: {template: {spec: {containers: [{name: worker, env: [{name: EDITED, value: "yes"}]}]}}}}}`,
		Drained: cluster.RoleWorker,
	},
}, {
	served: lifecycle.Serve(uniffle.Engine{}),
	Kind: contract.Kind{
		Manifest: manifest(`
apiVersion: v1
kind: ConfigMap
metadata: {name: %[1]s}
data:
  coordinator.conf: ""
  server.conf: |
    rss.storage.type MEMORY_LOCALFILE
    rss.server.app.expired.withoutHeartbeat 400
    rss.server.heartbeat.interval 100
    rss.server.decommission.check.interval 100
---
apiVersion: uniffle.apache.org/v1alpha1
kind: RemoteShuffleService
metadata: {name: %[1]s}
spec:
  configMapName: %[1]s
  coordinator: {image: %[2]q, xmxSize: 1G, configDir: /conf, hostNetwork: false, resources: {requests: {cpu: 1}}, count: 1}
  shuffleServer:
    image: %[2]q
    xmxSize: 1G
    configDir: /conf
    hostNetwork: false
    resources: {requests: {cpu: 1}}
    sync: true
    replicas: 2
    upgradeStrategy: {type: FullUpgrade}`),
		StandIn: func(e *harness.Env) contract.StandIn { return unifflestandin.Attach(e) },
		Resize:  `spec: {shuffleServer: {xmxSize: 2G}}`,
		Drained: uniffle.RoleServer,
	},
}, {
	served: lifecycle.Serve(hugegraph.New(hugegraph.DefaultSettings())),
	finish: func(r *run) { r.Engines.(*hugegraphstandin.Computer).Finish(r.resource) },
	Kind: contract.Kind{
		Manifest: manifest(`
apiVersion: operator.hugegraph.apache.org/v1
kind: HugeGraphComputerJob
metadata: {name: %[1]s}
spec: {algorithmName: page_rank, jobId: pr-1, image: %[2]q, workerInstances: 1, masterCpu: 1, workerCpu: 1, computerConf: {hugegraph.name: web}}`),
		StandIn:     func(e *harness.Env) contract.StandIn { return hugegraphstandin.Attach(e) },
		Resize:      `spec: {workerCpu: 2}`,
		Drained:     hugegraph.RoleWorker,
		StopsAtOnce: true,
	},
}}

func manifest(template string) func(name, image string) string {
	return func(name, image string) string { return fmt.Sprintf(template, name, image) }
}
