package answer

import (
	"cmp"
	"fmt"
	"strconv"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/message"
)

// pageInChat is paginate for a list that a terminal shows whole.
func pageInChat[T any](rb *replyBuilder, items []T, page, size int) []T {
	if !rb.paged && page == 1 {
		return items
	}
	return paginate(rb, items, page, size)
}

// paginate returns one page of items, the last if there are fewer, and says how to turn it.
func paginate[T any](rb *replyBuilder, items []T, page, size int) []T {
	return paginateAfter(rb, items, page, size, 0)
}

// paginateAfter is paginate for a list whose first page has lost the room of some items.
func paginateAfter[T any](rb *replyBuilder, items []T, page, size, lost int) []T {
	pages := max((lost+len(items)+size-1)/size, 1)
	rb.page = min(page, pages)
	if rb.page > 1 {
		rb.button("Previous", rb.pageCommand(rb.page-1))
	}
	if rb.page < pages {
		rb.button("Next", rb.pageCommand(rb.page+1))
	}
	next := rb.pageCommand(rb.page + 1)
	noButton := !rb.paged || len(next) > message.MaxCommand
	if rb.page < pages && noButton {
		rb.hint(fmt.Sprintf("Page %d of %d. Next:", rb.page, pages), next)
	} else if pages > 1 {
		rb.note(fmt.Sprintf("Page %d of %d.", rb.page, pages))
	}
	return items[max((rb.page-1)*size-lost, 0):min(rb.page*size-lost, len(items))]
}

func (rb *replyBuilder) pageCommand(page int) string {
	if page <= 1 {
		return rb.command
	}
	return command.Join(rb.command, "page", strconv.Itoa(page))
}

// topRows returns the rows to show and the place of the first. The count asked for is a page,
// unless that is too long for chat.
func topRows[T any](rb *replyBuilder, rows []T, count, page int, commandFor func(count int) string) (shown []T, first int) {
	size := cmp.Or(count, chatRows)
	switch {
	case !rb.paged && page > 1:
		size = cmp.Or(count, terminalRows)
	case !rb.paged:
		size = min(cmp.Or(count, terminalRows), len(rows))
		if size < len(rows) {
			rb.hint(fmt.Sprintf("%d more:", len(rows)-size), commandFor(min(len(rows), command.MaxRows)))
		}
		return rows[:size], 0
	case size > mostChatRows:
		rows, size = rows[:min(size, len(rows))], mostChatRows
	}
	shown = paginate(rb, rows, page, size)
	return shown, (rb.page - 1) * size
}
