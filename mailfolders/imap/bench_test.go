package imap

import (
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"slices"
	"testing"
	"time"

	goimap "github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

// BenchmarkAgainstFolderByFolder counts 500 folders on a Dovecot that is 10 ms
// away. Both sides connect, negotiate TLS and sign in each time.
func BenchmarkAgainstFolderByFolder(b *testing.B) {
	const n = 500
	for _, dialect := range dialects {
		b.Run(dialect, func(b *testing.B) {
			c := largeAccount(b, dialect, n)
			c.Server = delayingProxy(b, c.Server, 10*time.Millisecond)
			var ours, theirs time.Duration
			for b.Loop() {
				start := time.Now()
				countAll(b, c, n)
				ours += time.Since(start)

				start = time.Now()
				countOneByOne(b, c, n)
				theirs += time.Since(start)
			}
			b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
			b.ReportMetric(float64(theirs)/float64(b.N), "one-by-one-ns/op")
			b.ReportMetric(float64(theirs)/float64(ours), "times-faster")
		})
	}
}

// BenchmarkDovecot counts 5,000 folders on loopback.
func BenchmarkDovecot(b *testing.B) {
	for _, dialect := range dialects {
		b.Run(dialect, func(b *testing.B) {
			c := largeAccount(b, dialect, 5000)
			for b.Loop() {
				countAll(b, c, 5000)
			}
		})
	}
}

// BenchmarkGrowth shows how pipelined STATUS grows, without a server's disk.
func BenchmarkGrowth(b *testing.B) {
	for _, n := range []int{5000, 50_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			c := manyFolders(n).start(b)
			for b.Loop() {
				countAll(b, c, n)
			}
		})
	}
}

// largeAccount has been listed once, so that Dovecot has built its indexes.
func largeAccount(b *testing.B, dialect string, n int) Config {
	folders := []sourcetest.Folder{folder("Inbox", 3, 1)}
	for i := range n - 1 {
		folders = append(folders, folder(fmt.Sprintf("Group %d/Folder %d", i/25, i), 2, 1))
	}
	c := startDovecot(b, dialect).account(b, folders...)
	countAll(b, c, n)
	// Dovecot scans a folder again if it changed within a second of the last scan.
	time.Sleep(2 * time.Second)
	countAll(b, c, n)
	return c
}

func countAll(b *testing.B, c Config, want int) {
	lister := mailfolders.NewLister(newSource(b, c))
	lister.Timeout = 5 * time.Minute
	res, err := lister.List(b.Context(), mailfolders.Options{IncludeCounts: true})
	must(b, err)
	for _, row := range res.Rows {
		if row.Counts != nil {
			want--
		}
	}
	if want != 0 {
		b.Fatalf("%d folders were not counted", want)
	}
}

func countOneByOne(b *testing.B, c Config, want int) {
	client, err := imapclient.DialTLS(c.Server, &imapclient.Options{TLSConfig: &tls.Config{RootCAs: c.RootCAs}})
	must(b, err)
	defer client.Close()
	must(b, client.Login(c.Username, "secret").Wait())
	mailboxes, err := client.List("", "*", nil).Collect()
	must(b, err)
	for _, m := range mailboxes {
		if !slices.Contains(m.Attrs, goimap.MailboxAttrNoSelect) {
			_, err := client.Status(m.Mailbox, &goimap.StatusOptions{NumMessages: true, NumUnseen: true}).Wait()
			must(b, err)
			want--
		}
	}
	if want != 0 {
		b.Fatalf("%d folders were not counted", want)
	}
}

// delayingProxy adds a round trip's latency, and no limit on throughput.
func delayingProxy(b *testing.B, server string, roundTrip time.Duration) string {
	return serve(b, func(client net.Conn) {
		time.Sleep(roundTrip) // TCP's handshake
		upstream, err := net.Dial("tcp", server)
		if err != nil {
			b.Error(err)
			return
		}
		go copyLate(upstream, client, roundTrip/2)
		copyLate(client, upstream, roundTrip/2)
	})
}

func copyLate(to io.WriteCloser, from io.Reader, delay time.Duration) {
	type packet struct {
		data []byte
		due  time.Time
	}
	inFlight := make(chan packet, 4096)
	go func() {
		defer close(inFlight)
		for buf := make([]byte, 64<<10); ; {
			n, err := from.Read(buf)
			if err != nil {
				return
			}
			inFlight <- packet{append([]byte(nil), buf[:n]...), time.Now().Add(delay)}
		}
	}()
	defer to.Close()
	for p := range inFlight {
		time.Sleep(time.Until(p.due))
		_, _ = to.Write(p.data) // The reader must be drained even if this fails.
	}
}
