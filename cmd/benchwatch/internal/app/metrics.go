package app

import (
	"context"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"benchwatch/internal/bench"
)

// maxScrapes bounds the memory of the answers under way.
const maxScrapes = 8

func (m *monitor) metrics() http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(m, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: maxScrapes})
}

// Describe describes nothing, which makes the monitor an unchecked collector.
func (*monitor) Describe(chan<- *prometheus.Desc) {}

// Collect gives the figures of /healthz.
func (m *monitor) Collect(out chan<- prometheus.Metric) {
	h := m.check(context.Background())
	emit := func(kind prometheus.ValueType, name, help string, value float64, labels prometheus.Labels) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc("benchwatch_"+name, help, nil, labels), kind, value)
	}
	gauge := func(name, help string, value float64) { emit(prometheus.GaugeValue, name, help, value, nil) }

	gauge("healthy", "0 while /healthz answers 503.", oneIf(h.worst != unwell))
	gauge("last_run_timestamp_seconds", "When the last daily run began, or 0.", float64(max(h.LastRunAt.Unix(), 0)))
	gauge("stale_sources", "Sources that are serving old values.", float64(len(h.StaleSources)))
	gauge("outbox_waiting", "Messages on their way to channels that are not paused.", float64(h.Outbox.Waiting))
	gauge("outbox_oldest_seconds", "The age of the oldest of them.", h.Outbox.OldestSeconds)
	gauge("outbox_refused", "Messages that a platform refused even as plain text.", float64(h.Outbox.Refused))
	gauge("paused_channels", "Channels that nothing can be delivered to.", float64(h.Outbox.Paused))
	for _, s := range m.snapshot(bench.Public).Sources {
		if s.State != bench.StateOff {
			emit(prometheus.GaugeValue, "source_stale", "1 while the source is stale.", oneIf(s.State == bench.StateStale), prometheus.Labels{"source": s.ID})
		}
	}
	for name, c := range h.Connections {
		labels := prometheus.Labels{"platform": string(name)}
		emit(prometheus.GaugeValue, "connected", "1 while the bot can receive commands.", oneIf(c.Connected), labels)
		emit(prometheus.CounterValue, "connects_total", "Connections made since start.", float64(c.Connects), labels)
	}
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
