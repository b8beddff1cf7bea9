package engine

import (
	"encoding/json"
	"sort"
	"strings"
)

const ellipsis = "…"

// StoredSize is how many bytes a text takes in a status. That is stored as JSON, which spells some
// characters, such as < and those of a terminal's colours, in six bytes.
func StoredSize(text string) int {
	stored, _ := json.Marshal(text)
	return len(stored) - len(`""`)
}

// Clip cuts text down to its start, as valid UTF-8 whose StoredSize is at most limit.
func Clip(text string, limit int) string {
	fits := func(text string) bool { return StoredSize(text) <= limit }
	if len(text) <= limit && fits(text) {
		return text
	}
	upTo := func(end int) string { return strings.ToValidUTF8(text[:end], "") + ellipsis }
	if plain := upTo(min(len(text), limit-len(ellipsis))); fits(plain) {
		return plain
	}
	return upTo(sort.Search(min(len(text), limit), func(end int) bool { return !fits(upTo(end + 1)) }))
}
