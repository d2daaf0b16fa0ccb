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

// settle is the belief in e's subject, which lies with the given variance around an uncertain parent.
func (e evidence) settle(around, parentMean, parentVariance float64) (mean, variance float64) {
	k := 1 / (1 + e.precision*around)
	return k * (parentMean + e.sum*around), k*around + k*k*parentVariance
}
