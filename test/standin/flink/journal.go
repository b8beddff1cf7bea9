package flink

import (
	"slices"

	"github.com/berth-operator/berth/internal/engine/flink/rest"
	"github.com/berth-operator/berth/test/standin"
)

// Journal implements contract.Chronicler.
func (f *Flink) Journal(name string) (journal standin.Journal) {
	cluster := f.Cluster(name)
	cluster.locked(func() {
		journal = standin.Journal{Starts: slices.Clone(cluster.journal.Starts), Losses: slices.Clone(cluster.journal.Losses)}
	})
	return journal
}

func (m *manager) noteStart(from string) {
	start := "from the last savepoint"
	switch {
	case from == "":
		start = "from empty state"
	case from != m.lastSavepoint:
		start = "from other state"
	}
	m.journal.Starts = append(m.journal.Starts, start)
	if from == "" && m.lastSavepoint != "" {
		m.journal.Losses = append(m.journal.Losses, "a job that had been saved started from empty state")
	}
}

// noteEnd counts the jobs that go with the JobManager.
func (m *manager) noteEnd() {
	for _, j := range m.jobs {
		if j.worked && !rest.Terminal(j.state) && !j.stopping && !m.properties.KubernetesHA() {
			m.journal.Losses = append(m.journal.Losses, "the JobManager went while its job ran")
		}
	}
}
