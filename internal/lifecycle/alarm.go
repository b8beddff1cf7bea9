package lifecycle

import (
	"time"

	"k8s.io/utils/clock"
)

// alarm is the one timer of a resource.
type alarm struct {
	clock clock.WithDelayedExecution
	ring  func()
	timer clock.Timer
}

// set replaces the time at which it rings. Zero turns it off.
func (a *alarm) set(after time.Duration) {
	if a.timer != nil {
		a.timer.Stop()
		a.timer = nil
	}
	if after > 0 {
		a.timer = a.clock.AfterFunc(after, a.ring)
	}
}
