package sessiondb

import (
	"context"
	"iter"

	"google.golang.org/protobuf/proto"
)

type page interface {
	proto.Message
	GetNextPageToken() string
}

// Listing is the result of a list call. It fetches pages as they are needed, and starts again
// each time that it is read. An error ends an iteration.
type Listing[Item, Page any] struct {
	pages iter.Seq2[Page, error]
	items func(Page) []Item
}

// Pages yields the responses themselves, with their tokens and whatever else they carry.
func (l Listing[Item, Page]) Pages() iter.Seq2[Page, error] { return l.pages }

// All yields the items of every page.
func (l Listing[Item, Page]) All() iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		for page, err := range l.pages {
			if err != nil {
				var none Item
				yield(none, err)
				return
			}
			for _, item := range l.items(page) {
				if !yield(item, nil) {
					return
				}
			}
		}
	}
}

// Collect returns the items of every page.
func (l Listing[Item, Page]) Collect() ([]Item, error) {
	var items []Item
	for page, err := range l.pages {
		if err != nil {
			return nil, err
		}
		items = append(items, l.items(page)...)
	}
	return items, nil
}

func list[Item any, Page page](
	ctx context.Context, c *Client, rpc rpc, first proto.Message, items func(Page) []Item,
) Listing[Item, Page] {
	pages := func(yield func(Page, error) bool) {
		for request := first; ; {
			page, err := call[Page](ctx, c, rpc, request)
			token := page.GetNextPageToken()
			if !yield(page, err) || token == "" {
				return
			}
			request = with(request, "page_token", token)
		}
	}
	return Listing[Item, Page]{pages, items}
}
