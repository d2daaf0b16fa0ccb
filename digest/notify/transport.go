package notify

import (
	"errors"
	"net"
	"net/url"
)

// TransportFailure classifies an error from an HTTP client and leaves out the URL, since webhook
// and response URLs are secrets. Only a request that never connected is known not to have arrived.
func TransportFailure(err error) *Failure {
	if u, ok := errors.AsType[*url.Error](err); ok {
		err = u.Err
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && (op.Op == "dial" || op.Op == "proxyconnect") {
		return &Failure{Outcome: Later, Reason: "cannot connect: " + op.Err.Error()}
	}
	return &Failure{Outcome: Unknown, Reason: "no answer: " + err.Error()}
}
