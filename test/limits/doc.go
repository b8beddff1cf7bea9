// Package limits tests, with no cluster, the limits of docs/limits.md that hold for all five kinds.
package limits
