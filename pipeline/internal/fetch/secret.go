package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/textproto"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"

	"benchwatch/internal/address"
)

// withoutURL words a transport error. Addresses can hold tokens, and errors end up in digests.
func withoutURL(err error) error {
	if u, ok := errors.AsType[*url.Error](err); ok {
		err = u.Err
	}
	if errors.Is(err, context.Canceled) || isTooLarge(err) {
		return err
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("no complete answer in time")
	}
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Errorf("cannot look up %s", dns.Name)
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Err
	}
	if _, ok := errors.AsType[textproto.ProtocolError](err); ok {
		return errors.New("the answer has a malformed header")
	}
	// net/http quotes what it could not read, such as a redirect, and that may repeat any piece of the address.
	cause, _, _ := strings.Cut(err.Error(), `"`)
	return errors.New(address.RedactText(strings.TrimRight(cause, ": ")))
}

// Shorter pieces of an address, such as "format=csv" and "/blog", are taken for ordinary words.
const (
	minQueryToken = 8
	minPathToken  = 20
)

// restOfLink matches any query and fragment, and then what ends a link in XML, JSON or CSV.
const restOfLink = `(?:[?#][^\s"'<>,\\\]]*)?([\s"'<>,\\\]]|$)`

// withoutEcho takes an address's secrets out of a text that repeats them, as a private feed does in
// its link to itself and in the links to its posts.
func withoutEcho(body []byte, u *url.URL) []byte {
	if !utf8.Valid(body) { // an archive would not survive an edit
		return body
	}
	if u.RequestURI() != "/" {
		itself := regexp.MustCompile(regexp.QuoteMeta(u.Host+cmp.Or(u.EscapedPath(), "/")) + restOfLink)
		body = itself.ReplaceAll(body, []byte(u.Host+"/$1"))
	}
	if u.User != nil {
		body = bytes.ReplaceAll(body, []byte("//"+u.User.String()+"@"), []byte("//"))
	}
	for pair := range strings.SplitSeq(u.RawQuery, "&") {
		if name, value, _ := strings.Cut(pair, "="); len(value) >= minQueryToken {
			body = bytes.ReplaceAll(body, []byte(pair), []byte(name+"="))
		}
	}
	for segment := range strings.SplitSeq(u.EscapedPath(), "/") {
		if len(segment) >= minPathToken && strings.ContainsAny(segment, "0123456789") {
			body = bytes.ReplaceAll(body, []byte("/"+segment+"/"), []byte("/-/"))
		}
	}
	return body
}
