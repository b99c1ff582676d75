package main

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
)

const (
	// Work that is over within patience needs no progress bar.
	patience = 500 * time.Millisecond
	redraw   = 100 * time.Millisecond
	barWidth = 30
)

// A progressBar shows long work on a terminal. The library reports from several
// goroutines at once.
type progressBar struct {
	to      io.Writer
	columns int // 0 if it is no terminal

	mu       sync.Mutex
	nextDraw time.Time
	drawn    int // the width of what is showing
}

func newProgressBar(to io.Writer, columns int) *progressBar {
	return &progressBar{to: to, columns: columns, nextDraw: time.Now().Add(patience)}
}

func (b *progressBar) folders(done, total int) {
	b.draw(int64(done), int64(total), func() string { return fmt.Sprintf("%d of %d folders", done, total) })
}

func (b *progressBar) files(done, total int) {
	b.draw(int64(done), int64(total), func() string { return fmt.Sprintf("%d of %d files", done, total) })
}

// manyFiles leaves the bar to the folders, unless one of them is a long job by itself.
func (b *progressBar) manyFiles(done, total int) {
	const many = 100
	if total >= many {
		b.files(done, total)
	}
}

func (b *progressBar) bytes(done, total int64) {
	b.draw(done, total, func() string {
		return fmt.Sprintf("%s of %s copied", humanize.Bytes(uint64(done)), humanize.Bytes(uint64(total)))
	})
}

func (b *progressBar) draw(done, total int64, label func() string) {
	if b.columns == 0 || total <= 0 {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if time.Now().Before(b.nextDraw) {
		return
	}
	// The last column stays free, since some terminals start a new line on reaching it.
	text, room := label(), b.columns-1
	if size := min(barWidth, room-len("[] "+text)); size > 0 {
		filled := int(int64(size) * min(done, total) / total)
		text = fmt.Sprintf("[%-*s] %s", size, strings.Repeat("#", filled), text)
	}
	text = text[:min(len(text), room)]
	fmt.Fprintf(b.to, "\r%-*s", b.drawn, text)
	b.drawn, b.nextDraw = max(b.drawn, len(text)), time.Now().Add(redraw)
}

// erase writes spaces, which need no terminal that knows escape sequences.
func (b *progressBar) erase() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.drawn > 0 {
		fmt.Fprintf(b.to, "\r%*s\r", b.drawn, "")
		b.drawn = 0
	}
}
