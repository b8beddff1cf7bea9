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

// noteEnd counts the jobs that go with the JobManager. It leaves out one that only the very last answer showed at work:
// that may cross with Berth's finding, which was right, that the job had not started.
func (m *manager) noteEnd() {
	for _, j := range m.jobs {
		if j.shownWorking > 1 && !rest.Terminal(j.state) && !j.stopping && !m.properties.KubernetesHA() {
			m.journal.Losses = append(m.journal.Losses, "the JobManager went while its job ran")
		}
	}
}
