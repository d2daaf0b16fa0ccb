package digest

import (
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// offerLaunches adds what a reader may do next about the major launches, or about a launch that is the only news.
func (v View) offerLaunches(m *message.Message, entries []*entry) {
	if len(entries) == 1 && entries[0].event.Kind == bench.NewModel {
		launch := entries[0].event
		m.Buttons = v.launchButtons(launch)
		if launch.Brief != "" {
			m.Gist = launch.Subject + ": " + launch.Brief
		}
		return
	}
	stories := slices.DeleteFunc(slices.Clone(entries), func(it *entry) bool { return !it.isStory() })
	for _, it := range stories[:min(len(stories), maxStories)] {
		for _, button := range v.launchButtons(it.event) {
			button.Label += " " + it.event.Subject
			m.Buttons = append(m.Buttons, button)
		}
	}
}

// launchButtons leaves out a command that would have nothing to say.
func (v View) launchButtons(launch *bench.Event) []message.Button {
	if launch.Model == "" {
		return nil
	}
	buttons := []message.Button{{Label: "Details", Command: "model " + launch.Model}}
	if rival := rivalOf(launch.Facts.Verdict); rival != "" {
		buttons[0] = message.Button{Label: "Compare", Command: "compare " + launch.Model + " vs " + rival}
	}
	if launch.Facts.Price != "" && launch.Facts.Mode == "" {
		buttons = append(buttons, message.Button{Label: "Cost", Command: "cost " + launch.Model})
	}
	if v.watch(launch.Model) == nil {
		buttons = append(buttons, message.Button{Label: "Watch", Command: "watch " + launch.Model})
	}
	return slices.DeleteFunc(buttons, func(b message.Button) bool { return len(b.Command) > message.MaxCommand })
}

// rivalOf names the model that a launch replaces, else the nearest in rank, or is "".
func rivalOf(v bench.Verdict) string {
	if v.Predecessor == "" && len(v.Rivals) > 0 {
		return v.Rivals[0]
	}
	return v.Predecessor
}
