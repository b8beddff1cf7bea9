package lifecycle

import (
	"testing"

	"github.com/berth-operator/berth/test/limits"
)

func TestTheSizeOfAStatusIsMeasuredWithTheseBounds(t *testing.T) {
	own := [...]int{longestMessage, longestNote, mostDepartures, mostCleared}
	if measured := [...]int{limits.LongestMessage, limits.LongestNote, limits.MostDepartures, limits.MostCleared}; own != measured {
		t.Errorf("the bounds are %v, and test/limits goes by %v", own, measured)
	}
}
