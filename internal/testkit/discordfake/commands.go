package discordfake

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The types of option.
const (
	subcommand    = 1
	stringOption  = 3
	booleanOption = 5
	roleOption    = 8
	numberOption  = 10
)

const (
	userInstall     = 1 // an integration type
	privateChannels = 2 // a context
)

// command is a command, a subcommand or an option.
type command struct {
	Type         int       `json:"type"`
	Name         string    `json:"name"`
	Description  string    `json:"description"`
	Required     bool      `json:"required,omitempty"`
	Autocomplete bool      `json:"autocomplete,omitempty"`
	Choices      []Choice  `json:"choices,omitempty"`
	Options      []command `json:"options,omitempty"`
	Contexts     []int     `json:"contexts,omitempty"`
	Installs     []int     `json:"integration_types,omitempty"`
}

// Choice is a value that a user is offered.
type Choice struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

var validName = regexp.MustCompile(`^[-_\p{Ll}\pN]{1,32}$`)

// Subcommands lists those of the registered /bench.
func (s *Server) Subcommands() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var names []string
	bench, _ := find(s.commands, "bench")
	for _, sub := range bench.Options {
		names = append(names, sub.Name)
	}
	return names
}

func find(commands []command, name string) (command, bool) {
	if i := slices.IndexFunc(commands, func(c command) bool { return c.Name == name }); i >= 0 {
		return commands[i], true
	}
	return command{}, false
}

func (s *Server) listCommands(*request) (any, Fault) {
	return append([]command{}, s.commands...), Fault{}
}

// https://discord.com/developers/docs/interactions/application-commands
func (s *Server) register(r *request) (any, Fault) {
	var commands []command
	var rule rules
	rule.require(json.Unmarshal(r.json, &commands) == nil, "it is not a list of commands")
	for _, c := range commands {
		forUsers := slices.Contains(c.Installs, userInstall)
		rule.require(s.opts.UserInstall || !forUsers, "%s is for an installation that the application does not support", c.Name)
		rule.require(forUsers || !slices.Contains(c.Contexts, privateChannels), "%s is for private channels, but not for users", c.Name)
		size := rule.command(c)
		rule.require(size <= 8000, "%s has %d characters in all", c.Name, size)
	}
	if rule.why != "" {
		s.Violate("a command was refused: %s", rule.why)
		return nil, invalidForm
	}
	s.commands = commands
	return s.listCommands(r)
}

// command judges c and returns its size.
func (r *rules) command(c command) int {
	r.require(validName.MatchString(c.Name), "the name %q", c.Name)
	r.require(len(c.Options) <= 25, "%s has over 25 options", c.Name)
	r.require(!c.Autocomplete || len(c.Choices) == 0, "%s has both autocomplete and choices", c.Name)
	size := len(c.Name) + r.within("the description of "+c.Name, c.Description, 1, 100) + r.choices(c.Choices)
	for i, o := range c.Options {
		_, repeated := find(c.Options[:i], o.Name)
		r.require(!repeated, "%s has %s twice", c.Name, o.Name)
		r.require(i == 0 || !o.Required || c.Options[i-1].Required, "%s has a required option after an optional one", c.Name)
		size += r.command(o)
	}
	return size
}

func (r *rules) choices(choices []Choice) (size int) {
	r.require(len(choices) <= 25, "there are over 25 choices")
	for _, c := range choices {
		size += r.within("a choice's name", c.Name, 1, 100) + r.within("a choice's value", c.Value, 1, 100)
	}
	return size
}

// fill does what Discord's client does with "top count:5 board:coding": it makes typed options of
// it, or will not send it. While the last option is being completed, required ones may be missing.
func (s *Server) fill(text string, completing bool) (object, error) {
	name, rest, _ := strings.Cut(text, " ")
	bench, _ := find(s.commands, "bench")
	sub, ok := find(bench.Options, name)
	if !ok {
		return nil, fmt.Errorf("/bench %s is not registered", name)
	}
	var names, values []string
	for _, word := range strings.Fields(rest) {
		key, value, named := strings.Cut(word, ":")
		if _, known := find(sub.Options, key); named && known {
			names, values = append(names, key), append(values, value)
		} else if len(values) == 0 {
			return nil, fmt.Errorf("%q is not an option of %s", word, name)
		} else {
			values[len(values)-1] += " " + word
		}
	}
	for _, o := range sub.Options {
		if o.Required && !completing && !slices.Contains(names, o.Name) {
			return nil, fmt.Errorf("%s needs the option %s", name, o.Name)
		}
	}
	options, roles := []object{}, object{}
	for i, key := range names {
		o, _ := find(sub.Options, key)
		value, err := o.value(values[i])
		if err != nil {
			return nil, fmt.Errorf("option %s: %w", key, err)
		}
		options = append(options, object{"name": key, "type": o.Type, "value": value})
		if o.Type == roleOption {
			roles[values[i]] = object{"id": value, "name": "role", "permissions": "0", "mentionable": value != QuietRole}
		}
		if completing && i == len(names)-1 {
			options[i]["focused"] = true
			if !o.Autocomplete {
				return nil, fmt.Errorf("option %s has no autocomplete", key)
			}
		}
	}
	return object{
		"id": AppID, "name": "bench", "type": 1, "resolved": object{"roles": roles},
		"options": []object{{"name": name, "type": subcommand, "options": options}},
	}, nil
}

func (c command) value(text string) (any, error) {
	switch c.Type {
	case numberOption:
		return strconv.ParseFloat(text, 64)
	case booleanOption:
		return strconv.ParseBool(text)
	case roleOption:
		_, err := strconv.ParseUint(text, 10, 64)
		return text, err
	case stringOption:
		if len(c.Choices) == 0 || slices.ContainsFunc(c.Choices, func(choice Choice) bool { return choice.Value == text }) {
			return text, nil
		}
	}
	return nil, fmt.Errorf("%q is not offered", text)
}
