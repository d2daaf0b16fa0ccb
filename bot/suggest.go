package bot

import (
	"strings"

	"benchwatch/bot/internal/answer"
	"benchwatch/internal/bench"
	"benchwatch/internal/plaintext"
)

const (
	maxSuggestions = 25
	maxSuggestion  = 100 // characters
)

// Suggest completes a partly typed option.
func (b *Bot) Suggest(kind OptionKind, typed string) (choices []Choice) {
	defer b.recoverPanic(typed, func() { choices = nil })
	if len(typed) > maxSuggestion {
		return nil
	}
	for _, item := range b.candidates(kind, strings.TrimSpace(plaintext.Clean(typed))) {
		if len(item.ID) <= maxSuggestion && len(choices) < maxSuggestions {
			choices = append(choices, Choice{Label: plaintext.Clip(item.Name, maxSuggestion), Value: item.ID})
		}
	}
	return choices
}

func (b *Bot) candidates(kind OptionKind, typed string) []answer.Named {
	if kind == ZoneOption {
		return zones(typed)
	}
	service := b.service()
	if service == nil {
		return nil
	}
	switch kind {
	case ModelOption:
		return service.Complete(typed, maxSuggestions)
	case BoardOption:
		return answer.Nearest(typed, service.Figures(), maxSuggestions)
	case MeasureOption:
		return answer.Nearest(typed, service.Axes(), maxSuggestions)
	case LabOption: // a list, of which the last item is being typed
		at := strings.LastIndexByte(typed, ',') + 1
		labs := answer.Nearest(typed[at:], service.Labs(), maxSuggestions)
		for i, lab := range labs {
			labs[i] = answer.Named{ID: typed[:at] + lab.ID, Name: typed[:at] + lab.Name}
		}
		return labs
	}
	return nil
}

// commonZones is only a help with typing: Go cannot list the zones, and any of them is accepted.
var commonZones = strings.Fields(`UTC America/Los_Angeles America/Denver America/Chicago America/New_York America/Toronto
	America/Sao_Paulo Europe/London Europe/Paris Europe/Berlin Europe/Amsterdam Europe/Madrid Europe/Warsaw Europe/Kyiv
	Europe/Istanbul Africa/Lagos Asia/Dubai Asia/Kolkata Asia/Singapore Asia/Shanghai Asia/Seoul Asia/Tokyo Australia/Sydney
	Pacific/Auckland America/Vancouver America/Mexico_City America/Bogota America/Argentina/Buenos_Aires Europe/Dublin
	Europe/Lisbon Europe/Rome Europe/Zurich Europe/Vienna Europe/Prague Europe/Stockholm Europe/Helsinki Europe/Athens
	Europe/Moscow Africa/Cairo Africa/Nairobi Africa/Johannesburg Asia/Jerusalem Asia/Karachi Asia/Dhaka Asia/Bangkok
	Asia/Jakarta Asia/Hong_Kong Asia/Taipei Asia/Manila Australia/Perth Australia/Melbourne`)

func zones(typed string) []answer.Named {
	if loc, err := bench.Zone(typed); typed != "" && err == nil {
		return []answer.Named{{ID: loc.String(), Name: loc.String()}}
	}
	all := make([]answer.Named, len(commonZones))
	for i, zone := range commonZones {
		all[i] = answer.Named{ID: zone, Name: zone}
	}
	return answer.Nearest(typed, all, maxSuggestions)
}
