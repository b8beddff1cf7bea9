apiVersion: operator.hugegraph.apache.org/v1
kind: HugeGraphComputerJob
metadata: {name: subject}
spec:
  jobId: job
  algorithmName: page_rank
  image: example.test/computer:1
  workerInstances: 2
  computerConf:
    algorithm.params_class: Params
    hugegraph.password: hunter2
