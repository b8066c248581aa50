package diagnose

import (
	"slices"
	"sync"

	"kubepier-docs/internal/kube/cluster"
)

// listAndScreen lists the scan's objects of a resource. While the server is busy with the later pages, it asks the guides'
// own rules about the earlier ones, and returns as cleared those that show no symptom.
func (s *scanner) listAndScreen(guides []Guide, resource cluster.Resource) (items []*cluster.Item, cleared map[*cluster.Item]bool, failure *cluster.Failure) {
	// Room for the pages of the largest cluster: a symptom may itself need the whole list, so that never waits for this.
	pages, listed := make(chan []*cluster.Item, 1000), make(chan struct{})
	if s.down == nil && s.request.Selector == "" {
		s.reader.Preview(resource, s.request.Namespace, func(page []*cluster.Item) {
			select {
			case pages <- page:
			default:
			}
		})
	}
	cleared = map[*cluster.Item]bool{}
	var screening sync.WaitGroup
	screening.Go(func() {
		for {
			select {
			case <-listed:
				return
			case page := <-pages:
				for _, item := range page {
					cleared[item] = s.showsNoSymptom(guides, item)
				}
			}
		}
	})
	items, failure = s.items(cluster.Query{Resource: resource, Namespace: s.request.Namespace, Labels: s.request.Selector})
	close(listed)
	screening.Wait()
	return items, cleared, failure
}

func (s *scanner) showsNoSymptom(guides []Guide, item *cluster.Item) bool {
	object, failure := item.Decode()
	return failure == nil && !slices.ContainsFunc(guides, func(g Guide) bool {
		r := s.runOn(g, object, s.request.Values)
		r.begin()
		return !r.lacksSymptom()
	})
}
