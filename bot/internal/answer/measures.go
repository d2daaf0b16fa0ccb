package answer

import (
	"cmp"
	"strings"

	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

func isCost(m leaderboard.Measure) bool { return m.Kind == leaderboard.KindCost }

// measureName is a measure's name for the middle of a sentence.
func measureName(m leaderboard.Measure) string {
	switch m.Kind {
	case leaderboard.KindBoard, leaderboard.KindQuality, leaderboard.KindSteps:
		return m.Name
	default:
		return strings.ToLower(m.Name)
	}
}

var shortHeadings = map[string]string{
	"index": "Index", "calibrated": "Score", "quality": "Quality", "value": "Value", "reliability": "Reliab.",
	"price": "$/1M", "task": "$/task", "speed": "Tok/s", "latency": "Wait", "steps": "Steps", "context": "Context",
}

// heading names a measure's column.
func heading(m leaderboard.Measure) string {
	if isCost(m) {
		return cmp.Or(shortHeadings[m.ID], "Cost")
	}
	return cmp.Or(shortHeadings[m.ID], "Score")
}

// cell writes a measure for a table.
func cell(m leaderboard.Measure, v float64) string {
	switch m.ID {
	case "price":
		return message.BareUSD(v)
	case "task":
		if v >= 1 { // with its cents, so that the column lines up
			return message.BareUSD(leaderboard.TwoFigures(v))
		}
		return strings.TrimPrefix(m.Format(v), "$")
	}
	return m.Format(v)
}

func aboutMeasure(m leaderboard.Measure) string {
	switch m.ID {
	case "index", "calibrated":
		return "The order is that of the overall " + measureName(m) + "."
	case "quality":
		return "Quality is half Intelligence Index and half factual reliability."
	case "value":
		return "Value is Quality discounted by the 7:2:1 blended price (cached input, input, output), or by the 3:1 blend without one."
	case "reliability":
		return "Factual reliability weighs right answers against wrong ones: 50 is neutral, not half right."
	case "task":
		return "Task cost is dollars for one reference task, thinking included."
	case "price":
		return "Ranked models that are still sold, cheapest first."
	}
	return m.Name + around(": ", m.Unit, "") + "."
}
