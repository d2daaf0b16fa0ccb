package discord

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// mark is how a delivery is known in a channel's history, which does not return nonces. Readers
// see nothing of it. The zero value marks nothing.
type mark struct {
	containerID, textID uint32 // of a card and its first text
	suffix              string // of plain text
	footer              string // of an embed: an upgraded outbox may hold a delivery that was last tried as one
}

// invisibleDigits are Unicode's four invisible operators, which take no room and join no letters.
var invisibleDigits = [4]rune{'\u2061', '\u2062', '\u2063', '\u2064'}

func markOf(deliveryID string) mark {
	sum := sha256.Sum256([]byte(deliveryID))
	var suffix strings.Builder
	for _, b := range sum[:5] {
		for shift := 0; shift < 8; shift += 2 {
			suffix.WriteRune(invisibleDigits[b>>shift&3])
		}
	}
	// Each id has a range of its own, within 31 bits and far above the ids that Discord hands out.
	const idRange = 1 << 29
	return mark{
		containerID: idRange + binary.BigEndian.Uint32(sum[0:])%idRange,
		textID:      2*idRange + binary.BigEndian.Uint32(sum[4:])%idRange,
		suffix:      suffix.String(),
		footer:      "ref " + hex.EncodeToString(sum[:5]),
	}
}

// posted is a message in a channel. discordgo.Message cannot decode the newer components.
type posted struct {
	ID         string                 `json:"id"`
	Content    string                 `json:"content"`
	Flags      discordgo.MessageFlags `json:"flags"`
	Components []postedComponent      `json:"components"`
	Embeds     []struct {
		Footer discordgo.MessageEmbedFooter `json:"footer"`
	} `json:"embeds"`
}

// postedComponent reads only ids, so that no other bot's message can fail to decode.
type postedComponent struct {
	ID         int64             `json:"id"`
	Components []postedComponent `json:"components"`
}

func (m posted) bears(k mark) bool {
	isMarkedCard := func(c postedComponent) bool {
		return c.ID == int64(k.containerID) && len(c.Components) > 0 && c.Components[0].ID == int64(k.textID)
	}
	for _, e := range m.Embeds {
		if e.Footer.Text == k.footer {
			return true
		}
	}
	return slices.ContainsFunc(m.Components, isMarkedCard) ||
		strings.HasSuffix(m.Content, k.suffix) ||
		strings.HasSuffix(m.Content, smallPrint+k.footer)
}
