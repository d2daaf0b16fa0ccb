package score

// evidence is a normal likelihood: its precision, and that times its mean. Independent pieces add up.
type evidence struct{ precision, sum float64 }

func (e *evidence) add(other evidence) {
	e.precision += other.precision
	e.sum += other.sum
}

// through is what e says of a quantity that its own subject lies around with the given variance.
func (e evidence) through(variance float64) evidence {
	k := 1 / (1 + e.precision*variance)
	return evidence{k * e.precision, k * e.sum}
}

// above is what e says of its subject's distance from a level.
func (e evidence) above(level float64) evidence {
	return evidence{e.precision, e.sum - e.precision*level}
}
