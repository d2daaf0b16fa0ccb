package question

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/names"
	"benchwatch/internal/plaintext"
)

// learn notes the words of the snapshot's names. Models that only resellers know are left out, since
// their names hold half the dictionary.
func (r *Reader) learn() {
	for _, m := range r.snapshot.Models {
		if !m.Known && len(m.Configurations) == 0 && len(m.Listings) == 0 {
			continue
		}
		r.models = append(r.models, m)
		r.labs[plaintext.Fold(m.Lab.ID)], r.labs[plaintext.Fold(m.Lab.Name)] = m.Lab.ID, m.Lab.ID
		for i, word := range strings.Split(m.ID, "-") {
			r.nameWords[stem(word)] = true
			if m.CalibratedRank > 0 {
				r.rankedWords[stem(word)] = true
				r.brands[stem(word)] = r.brands[stem(word)] || i == 0
			}
		}
	}
	delete(r.labs, "")
	delete(r.nameWords, "")
	delete(r.rankedWords, "")
}

// boardCalled gives the id of the board of that name. A full name that several publishers share
// means the copy with the newest model on it. An id or an alias means what it does in a command.
func (r *Reader) boardCalled(text string) string {
	if !r.boards[plaintext.Fold(text)] {
		return ""
	}
	found := leaderboard.FindBoard(r.snapshot, text)
	if found == nil {
		return ""
	}
	if found.ID == text || plaintext.Fold(found.Name) != plaintext.Fold(text) {
		return found.ID
	}
	name, toBeat := found.Name, newestOn(found)
	for _, b := range r.snapshot.Boards {
		if strings.HasPrefix(b.Name, name+" (") && newestOn(b) > toBeat {
			found, toBeat = b, newestOn(b)
		}
	}
	return found.ID
}

func newestOn(b *bench.Board) (newest bench.Day) {
	for _, row := range leaderboard.OnBoard(b).Rows {
		newest = max(newest, row.Model.Released)
	}
	return newest
}

var (
	// version matches "4", "4.5", "v3", "4o", "k2.5", "70b" and "0905".
	version = regexp.MustCompile(`^[a-z]?\d[\d.-]*[a-z]?$`)
	// exactID matches what says more than a model's id does: a snapshot's date, or a seller's route.
	exactID = regexp.MustCompile(`\d{4}|[/:@]`)
)

// modelAt reads the name of a model or of a family from the start of the words. A version is never left
// off, so that "kettle 9" is refused by the command and is not taken for the newest Kettle.
func (r *Reader) modelAt(rest []string) term {
	first := r.opening(rest)
	if first == "" {
		return term{}
	}
	span := []string{first}
	for i, word := range rest[1:min(len(rest), longestPhrase)] {
		if r.opensBoard(rest[i+1:]) {
			break
		}
		if !version.MatchString(word) && !r.nameWords[stem(word)] && !isEffort(word) {
			break
		}
		span = append(span, word)
	}
	for n := len(span); n > 0; n-- {
		text := strings.Join(span[:n], " ")
		if !hasDigit(text) && r.newest(text) != nil {
			return term{kind: family, value: strings.Join(span[:n], "-"), words: n}
		}
		found := r.finder.Find(text)
		found.Model = cmp.Or(found.Model, plainest(found.Choices, text))
		if found.Model != nil && accountsFor(found, span[1:n]) {
			return term{kind: model, value: nameOf(found, text), words: n}
		}
		fitsSeveral := len(found.Choices) > 0 && accountsFor(names.Found{Model: found.Choices[0]}, span[1:n])
		if fitsSeveral && hasDigit(text) {
			return term{kind: model, value: text, words: n}
		}
	}
	return term{}
}

func (r *Reader) opensBoard(rest []string) bool {
	for n := 1; n <= min(len(rest), longestPhrase); n++ {
		text := strings.Join(rest[:n], " ")
		if _, isOrdinary := phrase(text); !isOrdinary && r.boards[plaintext.Fold(text)] {
			return true
		}
	}
	return false
}

// plainest is the choice whose id ends in the text and is part of every other's, or nil.
func plainest(choices []*bench.Model, text string) *bench.Model {
	for _, m := range choices {
		isUnlike := func(other *bench.Model) bool { return !strings.Contains(other.ID, m.ID) }
		if strings.HasSuffix(m.ID, "-"+text) && !slices.ContainsFunc(choices, isUnlike) {
			return m
		}
	}
	return nil
}

// opening is the first of the words if a name may begin with it, with a typo put right.
func (r *Reader) opening(rest []string) string {
	const shortestMended, shortestAlone = 4, 6
	word := rest[0]
	beforeVersion := len(rest) > 1 && version.MatchString(rest[1])
	if _, isOrdinary := phrase(word); isOrdinary {
		if r.brands[word] && beforeVersion {
			return word
		}
		return ""
	}
	isCode := hasDigit(word) && strings.ContainsAny(word, "abcdefghijklmnopqrstuvwxyz") && !quantity.MatchString(word)
	if isCode || r.nameWords[stem(word)] {
		return word
	}
	mayBeTypo := len(word) >= shortestAlone || beforeVersion
	if len(word) < shortestMended || !mayBeTypo {
		return ""
	}
	var mended []string
	for known := range r.rankedWords {
		if len(known) >= shortestMended && known[0] == word[0] && command.IsTypo(word, known) {
			mended = append(mended, known)
		}
	}
	if len(mended) != 1 {
		return ""
	}
	return mended[0]
}

var quantity = regexp.MustCompile(`^\$?[\d.]+[kmb]$`)

func isEffort(word string) bool { return word != "no" && names.ParseEffort(word) != "" }

// accountsFor reports whether each ordinary word is the effort, or in the model's id. The finder passes
// over words such as "batch" and "vision", which here are part of the question.
func accountsFor(found names.Found, later []string) bool {
	for _, word := range later {
		t, isOrdinary := phrase(word)
		isItsEffort := found.Effort != "" && isEffort(word) && t.kind != category
		if isOrdinary && !isItsEffort && !slices.Contains(strings.Split(found.Model.ID, "-"), word) {
			return false
		}
	}
	return true
}

func nameOf(found names.Found, typed string) string {
	if exactID.MatchString(typed) {
		return typed
	}
	if found.Effort != "" {
		return found.Model.ID + " effort:" + string(found.Effort)
	}
	return found.Model.ID
}

// members lists the ranked models of a family.
func (r *Reader) members(family string) (all []*bench.Model) {
	for _, word := range strings.FieldsFunc(family, isSeparator) {
		if !r.rankedWords[word] {
			return nil
		}
	}
	limits := advice.Limits{Family: family}
	for _, m := range r.models {
		if m.CalibratedRank > 0 && limits.Admits(m) {
			all = append(all, m)
		}
	}
	return all
}

func isSeparator(r rune) bool { return r == ' ' || r == '-' }

// newest is the newest ranked model of a family, or nil. For "kettle mini" that is no Kettle Mini Lite
// while there is a plain one.
func (r *Reader) newest(family string) *bench.Model {
	members := r.members(family)
	if len(members) == 0 {
		return nil
	}
	if plain := slices.DeleteFunc(slices.Clone(members), func(m *bench.Model) bool { return hasTier(m, family) }); len(plain) > 0 && !r.brands[family] {
		members = plain
	}
	return slices.MinFunc(members, func(a, b *bench.Model) int {
		return cmp.Or(cmp.Compare(b.Released, a.Released), cmp.Compare(a.CalibratedRank, b.CalibratedRank))
	})
}

// hasTier reports whether a model's id goes on, after its first word, with one that the family lacks.
func hasTier(m *bench.Model, family string) bool {
	own := strings.FieldsFunc(family, isSeparator)
	return slices.ContainsFunc(strings.Split(m.ID, "-")[1:], func(word string) bool {
		return !hasDigit(word) && word != "preview" && !slices.Contains(own, word)
	})
}
