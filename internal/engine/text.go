package engine

import (
	"encoding/json"
	"sort"
	"strings"
)

const ellipsis = "…"

// Clip cuts text down to its start, as valid UTF-8 that takes at most limit bytes in a status. That is
// stored as JSON, which spells some characters, such as <, in six bytes.
func Clip(text string, limit int) string {
	fits := func(text string) bool {
		stored, _ := json.Marshal(text)
		return len(stored)-len(`""`) <= limit
	}
	if len(text) <= limit && fits(text) {
		return text
	}
	upTo := func(end int) string { return strings.ToValidUTF8(text[:end], "") + ellipsis }
	if plain := upTo(min(len(text), limit-len(ellipsis))); fits(plain) {
		return plain
	}
	return upTo(sort.Search(min(len(text), limit), func(end int) bool { return !fits(upTo(end + 1)) }))
}
