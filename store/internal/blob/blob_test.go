package blob

import (
	"bytes"
	"testing"
)

func TestDataComesBackHoweverItWasPacked(t *testing.T) {
	for _, lines := range []int{1, 500, 50_000} {
		base := bytes.Repeat([]byte("wren,81.5\n"), lines)
		data := append([]byte("heron,90\n"), base...)
		whole, err := CompressHarder(data)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Expand(whole); err != nil || !bytes.Equal(got, data) {
			t.Errorf("%d lines by themselves: %v", lines, err)
		}
		delta, err := CompressAgainst(base, data)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := ExpandAgainst(base, delta); err != nil || !bytes.Equal(got, data) {
			t.Errorf("%d lines as a difference: %v", lines, err)
		}
	}
}
