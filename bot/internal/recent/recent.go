// Package recent is a small cache that forgets what has not been used lately.
package recent

import "sync"

// Cache keeps the entries used last: at least its size of them, and at most twice that. It is safe
// for concurrent use.
type Cache[K comparable, V any] struct {
	size       int
	mu         sync.Mutex
	young, old map[K]V
}

// New makes an empty cache.
func New[K comparable, V any](size int) *Cache[K, V] {
	return &Cache[K, V]{size: size, young: map[K]V{}}
}

// Get finds an entry, or stores the one that create makes. Create must be quick: the cache is
// locked meanwhile.
func (c *Cache[K, V]) Get(key K, create func() V) V {
	c.mu.Lock()
	defer c.mu.Unlock()
	if v, ok := c.young[key]; ok {
		return v
	}
	v, ok := c.old[key]
	if !ok {
		v = create()
	}
	if len(c.young) >= c.size {
		c.young, c.old = map[K]V{}, c.young
	}
	c.young[key] = v
	return v
}
