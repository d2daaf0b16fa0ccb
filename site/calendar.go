package site

import (
	"context"
	"strings"

	ics "github.com/arran4/golang-ical"
	"github.com/google/uuid"

	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/plaintext"
	"benchwatch/internal/price"
)

const calendarFile = "calendar.ics"

// retiringCalendar has an all-day event for each row of its page (RFC 5545).
func retiringCalendar(_ context.Context, r *request) (*response, error) {
	t, err := r.retiringTable()
	if err != nil {
		return nil, err
	}
	chosen, err := t.choose(r)
	if err != nil {
		return nil, err
	}
	calendar := ics.NewCalendarFor("benchwatch")
	calendar.SetXWRCalName(plaintext.Clean("benchwatch: " + t.name))
	calendar.SetXPublishedTTL("P1D")
	for _, row := range chosen.rows {
		r.addEnding(calendar, row.of)
	}
	return &response{body: []byte(calendar.Serialize(ics.WithNewLineWindows)), mediaType: "text/calendar; charset=utf-8"}, nil
}

func (sc *siteCache) addEnding(calendar *ics.Calendar, end ending) {
	// The id leaves the date out, so that a calendar moves the event when the seller does.
	event := calendar.AddEvent(uuid.NewSHA1(uuid.NameSpaceURL, []byte("benchwatch:ending:"+end.OfferKey.String())).String())
	event.SetDtStampTime(sc.snapshot.Date.Time())
	event.SetAllDayStartAt(end.Retires.Time())
	event.SetAllDayEndAt(end.Retires.Add(1).Time())
	event.SetTimeTransparency(ics.TransparencyTransparent)
	verb := " ends at "
	if end.Earliest {
		verb = " may end at "
	}
	event.SetSummary(plaintext.Clean(price.EndingName(end.SellerOffer) + verb + names.SellerName(end.Seller)))
	details := []string{"Ids: " + strings.Join(end.IDs, ", ") + "."}
	if end.Successor != nil {
		details = append(details, "Successor: "+end.Successor.Name()+".")
	}
	if source := sc.snapshot.Source(end.EndSource); source != nil {
		details = append(details, "Data: "+message.Credit(source).Text+".")
	}
	event.SetDescription(plaintext.Clean(strings.Join(details, " ")))
	if notice := message.SafeURL(end.EndURL); notice != "" {
		event.SetURL(notice)
	}
}
