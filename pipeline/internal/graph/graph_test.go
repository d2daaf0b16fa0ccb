package graph_test

import (
	"reflect"
	"testing"
	"time"

	"benchwatch/pipeline/internal/graph"
)

type node struct {
	Name       string
	Count      int
	Hash       uint32
	Score      [2]float64
	Open       bool
	At         time.Time
	Parent     *node
	Children   []*node
	None       []int
	ByName     map[string]*node
	NoneByName map[string]int
}

func family() *node {
	root := &node{Name: "root\xff", Count: -3, Hash: 1 << 31, Score: [2]float64{0.1, -7}, Open: true, At: time.Date(2026, 8, 20, 6, 0, 0, 5, time.UTC)}
	child := &node{Name: root.Name, Parent: root, Children: []*node{}}
	root.Children, root.ByName = []*node{child, nil, child}, map[string]*node{"child": child}
	return root
}

func TestValuesComeBackWithTheirSharing(t *testing.T) {
	data, err := graph.Encode(family())
	if err != nil {
		t.Fatal(err)
	}
	got, err := graph.Decode[node](data)
	if err != nil || !reflect.DeepEqual(got, family()) {
		t.Fatalf("got %+v, %v", got, err)
	}
	if child := got.ByName["child"]; child != got.Children[0] || child != got.Children[2] || child.Parent != got {
		t.Error("one value has become several")
	}
	for n := range data {
		if _, err := graph.Decode[node](data[:n]); err == nil {
			t.Errorf("the first %d of %d bytes were taken for the whole", n, len(data))
		}
	}
}

func TestWhatCannotComeBackIsRefused(t *testing.T) {
	if _, err := graph.Encode(&struct{ hidden int }{1}); err == nil {
		t.Error("an unexported field was accepted")
	}
	if _, err := graph.Encode(&struct{ Value any }{1}); err == nil {
		t.Error("an interface was accepted")
	}
}
