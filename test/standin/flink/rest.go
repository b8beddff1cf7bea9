package flink

import (
	"cmp"
	"encoding/json"
	"math"
	"net/http"
	"time"

	"github.com/berth-operator/berth/internal/engine/flink/rest"
)

type object = map[string]any

// route answers one call under the lock.
type route func(*http.Request) (code int, body any)

func (m *manager) handler() http.Handler {
	mux := http.NewServeMux()
	for pattern, answer := range map[string]route{
		"GET /jobs/overview":                 m.overview,
		"PATCH /jobs/{job}":                  m.ofJob(m.cancel),
		"GET /jobs/{job}/exceptions":         m.ofJob(m.exceptions),
		"GET /jobs/{job}/checkpoints":        m.ofJob(m.statistics),
		"GET /jobs/{job}/checkpoints/config": m.ofJob(m.settings),
		"POST /jobs/{job}/{kind}":            m.trigger,
		"GET /jobs/{job}/{kind}/{trigger}":   m.result,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			var hanging chan struct{}
			m.locked(func() { m.requests, hanging = m.requests+1, m.flink.hanging })
			if hanging != nil {
				select {
				case <-hanging:
				case <-r.Context().Done():
					return
				}
			}
			code, body := refusal(http.StatusServiceUnavailable, "Service temporarily unavailable due to an ongoing leader election. Please refresh.")
			m.locked(func() {
				if !m.has(Unavailable) {
					m.advance()
					code, body = answer(r)
				}
			})
			w.WriteHeader(code)
			_ = json.NewEncoder(w).Encode(body)
		})
	}
	return mux
}

func refusal(code int, message string) (int, any) { return code, object{"errors": []string{message}} }

func (m *manager) ofJob(answer func(*job) (int, any)) route {
	return func(r *http.Request) (int, any) {
		if j := m.find(r.PathValue("job")); j != nil {
			return answer(j)
		}
		return refusal(http.StatusNotFound, "org.apache.flink.runtime.rest.NotFoundException: Job "+r.PathValue("job")+" not found")
	}
}

// overview shows a job as RUNNING even with no TaskManager, and has fields that change with every call.
func (m *manager) overview(*http.Request) (int, any) {
	jobs := []object{}
	for i, j := range m.jobs {
		tasks := object{"total": 2, "scheduled": 2, "running": 0, "finished": 0}
		if j.state == rest.Running && m.workers > 0 {
			tasks["scheduled"], tasks["running"] = 0, 2
			j.shownWorking++
		}
		jobs = append(jobs, object{"jid": j.id, "name": "counter", "state": j.state, "start-time": i, "duration": time.Now().UnixMilli(), "tasks": tasks})
	}
	return http.StatusOK, object{"jobs": jobs}
}

func (m *manager) cancel(j *job) (int, any) {
	if rest.Terminal(j.state) {
		return refusal(http.StatusConflict, "Job cancellation failed because the job has already reached another terminal state ("+j.state+").")
	}
	m.end(j, rest.Canceled)
	return http.StatusAccepted, object{}
}

func trace(cause string) string {
	return "java.util.concurrent.CompletionException: it went wrong\n\tat java.base/java.lang.Thread.run(Thread.java:840)\nCaused by: " + cause + "\n\t... 4 more\n"
}

func (m *manager) exceptions(j *job) (int, any) {
	entries := []object{}
	if j.state == rest.Failed {
		entries = append(entries, object{"stacktrace": trace("java.lang.IllegalStateException: asked to fail")})
	}
	return http.StatusOK, object{"exceptionHistory": object{"entries": entries}}
}

func (m *manager) settings(*job) (int, any) {
	interval := int64(math.MaxInt64)
	if m.periodic() {
		interval = 1000
	}
	return http.StatusOK, object{"interval": interval, "externalization": object{"enabled": m.retains(), "delete_on_cancellation": !m.retains()}}
}

func (m *manager) statistics(j *job) (int, any) {
	describe := func(s *snapshot) object {
		if s == nil {
			return nil
		}
		return object{
			"id": s.id, "checkpoint_type": s.kind, "is_savepoint": s.kind != "CHECKPOINT", "trigger_timestamp": s.at.UnixMilli(),
			"external_path": s.path, "discarded": !m.flink.files[s.path],
		}
	}
	return http.StatusOK, object{"latest": object{"completed": describe(j.checkpoint), "savepoint": describe(j.savepoint), "restored": nil}}
}

// trigger joins an operation whose ID it knows, even one that has failed. It accepts one for any job.
func (m *manager) trigger(r *http.Request) (int, any) {
	var body struct {
		TriggerID string `json:"triggerId"`
		StopDir   string `json:"targetDirectory"`
		Dir       string `json:"target-directory"`
		Cancel    bool   `json:"cancel-job"`
	}
	kind := r.PathValue("kind")
	err := json.NewDecoder(r.Body).Decode(&body)
	directory := map[string]string{"stop": body.StopDir, "savepoints": body.Dir, "checkpoints": "unused"}[kind]
	if err != nil || directory == "" {
		return refusal(http.StatusBadRequest, "Config key [execution.checkpointing.savepoint-dir] is not set. Property [targetDirectory] must be provided.")
	}
	trigger := Trigger{Kind: kind, ID: cmp.Or(body.TriggerID, m.newID()), JobID: r.PathValue("job")}
	if m.operations[trigger.ID] == nil {
		m.operations[trigger.ID] = &operation{Trigger: trigger, directory: directory, stop: kind == "stop" || body.Cancel}
		m.triggers = append(m.triggers, trigger)
	}
	return http.StatusAccepted, object{"request-id": trigger.ID}
}

func (m *manager) result(r *http.Request) (int, any) {
	op := m.operations[r.PathValue("trigger")]
	if op == nil {
		return refusal(http.StatusNotFound, "There is no operation with triggerId="+r.PathValue("trigger"))
	}
	result, failureKey := object{"location": op.location}, "failure-cause"
	if op.Kind == "checkpoints" {
		result, failureKey = object{"checkpointId": 1}, "failureCause"
	}
	switch {
	case !op.done:
		return http.StatusOK, object{"status": object{"id": "IN_PROGRESS"}, "operation": nil}
	case op.failure != "":
		result = object{failureKey: object{"class": "java.util.concurrent.CompletionException", "stack-trace": trace(op.failure)}}
	}
	return http.StatusOK, object{"status": object{"id": "COMPLETED"}, "operation": result}
}
