apiVersion: flinkoperator.k8s.io/v1beta1
kind: FlinkCluster
metadata: {name: subject}
spec:
  image: {name: "flink:2.2.0"}
  batchScheduler: {name: volcano}
  job: {jarFile: /job.jar}
  jobManager:
    ingress: {hostFormat: "{{$clusterName}}.example.test"}
  taskManager:
    deploymentType: Deployment
    replicas: 2
    horizontalPodAutoscaler: {maxReplicas: 4}
