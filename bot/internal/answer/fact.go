package answer

import (
	"benchwatch/bot/internal/command"
	"benchwatch/bot/internal/question"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// Fact says one thing about a model, to stand above its card. It is nil for a name that is not one model's.
func (svc *Service) Fact(name string, fact question.Fact) message.Line {
	m := svc.Finder.Find(name).Model
	if m == nil {
		return nil
	}
	text, what := factOf(m, fact)
	if text == "" {
		return message.Textf("No source gives the %s of %s.", what, m.Name)
	}
	return message.Line{{Text: m.Name + " " + text + ".", Bold: true}}
}

// factOf ends a sentence that opens with the model's name. Where that is "", it names what is unknown.
func factOf(m *bench.Model, fact question.Fact) (text, what string) {
	switch fact {
	case question.Inputs:
		return inputsOf(m), "inputs"
	case question.Tools:
		if m.Features.Has(bench.Tools) {
			return "can call tools", ""
		}
		if m.Features.Lacks(bench.Tools) {
			return "cannot call tools", ""
		}
		return "", "tool support"
	case question.Context:
		return around("has a context of ", tokenLimit(m.Context), " tokens"), "context"
	case question.Cutoff:
		return around("has a knowledge cut-off of ", m.Cutoff, ""), "knowledge cut-off"
	case question.Released:
		return around("was released on ", string(m.Released), ""), "release date"
	case question.Weights:
		if m.Open {
			return "has open weights" + around(", at ", m.Weights, " on Hugging Face"), ""
		}
		return "has no open weights that a source knows of", ""
	case question.Size:
		return around("has ", some(aboveZero(m.Parameters), command.Number), "B parameters"), "size"
	default:
		return around("is made by ", m.Lab.Name, ""), "maker"
	}
}

func inputsOf(m *bench.Model) string {
	if inputs := m.Features.Inputs(); inputs != nil {
		return "reads " + message.List(append([]string{"text"}, inputs...))
	}
	if m.Features.Lacks(bench.ImageInput) {
		return "reads only text"
	}
	return ""
}
