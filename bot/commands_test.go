package bot

import "testing"

func TestEveryCommandHasAHandlerAndWordsOfItsOwn(t *testing.T) {
	owner := map[string]string{}
	for _, c := range Commands() {
		if c.run == nil {
			t.Errorf("%s has no handler", c.Name)
		}
		for _, word := range append(c.aliases, c.Name) {
			if other, taken := owner[word]; taken {
				t.Errorf("%q stands for both %s and %s", word, other, c.Name)
			}
			owner[word] = c.Name
		}
	}
}
