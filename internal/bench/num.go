package bench

import (
	"encoding/json"
	"math"
)

// Num is a number that may be absent. Missing is never zero; in JSON it is null.
type Num struct {
	V  float64 `json:"v"`
	OK bool    `json:"ok"`
}

// Some wraps v. NaN and the infinities are absent.
func Some(v float64) Num {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return Num{}
	}
	return Num{V: v, OK: true}
}

// Times scales a present number.
func (n Num) Times(k float64) Num {
	if !n.OK {
		return n
	}
	return Some(n.V * k)
}

// Plus is the sum of those of the two that are present.
func (n Num) Plus(other Num) Num { return Num{V: n.V + other.V, OK: n.OK || other.OK} }

// Or is n when it is present, else other.
func (n Num) Or(other Num) Num {
	if n.OK {
		return n
	}
	return other
}

// MarshalJSON writes a number or null.
func (n Num) MarshalJSON() ([]byte, error) {
	if !n.OK {
		return []byte("null"), nil
	}
	return json.Marshal(n.V)
}

// UnmarshalJSON reads a number or null.
func (n *Num) UnmarshalJSON(data []byte) error {
	*n = Num{OK: string(data) != "null"}
	return json.Unmarshal(data, &n.V)
}
