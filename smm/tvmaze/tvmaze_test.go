package tvmaze_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
	"github.com/folderkit/folderkit/smm/tvmaze"
	"github.com/folderkit/folderkit/smm/tvmaze/tvmazetest"
)

func at(t *testing.T, address string) *tvmaze.Catalog {
	t.Helper()
	catalog, err := tvmaze.New(address)
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

func answering(t *testing.T, handler http.HandlerFunc) *tvmaze.Catalog {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return at(t, server.URL)
}

func TestConformance(t *testing.T) {
	smmtest.TestCatalog(t, func(t *testing.T, shows []smmtest.Show) smm.Catalog {
		return at(t, tvmazetest.NewServer(t, shows).URL)
	})
}

func TestShowIsFoundByAnotherDatabasesID(t *testing.T) {
	show := smmtest.Show{
		CatalogShow: smm.CatalogShow{Title: "Fog", IDs: smm.IDs{TVMaze: "1", IMDB: "tt0000003"}},
		Episodes:    []smm.Episode{{Season: 1, Title: "A special"}, {Season: 1, Episode: 1}},
	}
	catalog := at(t, tvmazetest.NewServer(t, []smmtest.Show{show}).URL)
	got, err := catalog.Show(t.Context(), smm.IDs{TVDB: "2", IMDB: "tt0000003"})
	if got != show.CatalogShow {
		t.Errorf("got %+v, %v", got, err)
	}
	if episodes, err := catalog.Episodes(t.Context(), got); len(episodes) != 1 {
		t.Errorf("want the numbered episode alone, got %+v, %v", episodes, err)
	}
}

func TestBadAnswersNameTheirCause(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"answered 503": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
		"not the JSON": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Sign in to the hotel's network") },
		"over the limit": func(w http.ResponseWriter, _ *http.Request) {
			for range 33 {
				fmt.Fprint(w, strings.Repeat(" ", 1<<20))
			}
		},
		"broke off": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "100")
			fmt.Fprint(w, "[]")
		},
		"in a circle": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/again", http.StatusFound) },
		"another host": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, tvmazetest.NewServer(t, nil).URL+"/search/shows", http.StatusFound)
		},
		"too many requests": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusTooManyRequests)
		},
	} {
		if found, err := answering(t, handler).Search(t.Context(), "Fog"); err == nil || !strings.Contains(err.Error(), want) || len(found) > 0 {
			t.Errorf("want an error with %q, got %v, %v", want, found, err)
		}
	}
}

func TestWaitsAndAsksAgainWhenToldToSlowDown(t *testing.T) {
	var requests atomic.Int32
	catalog := answering(t, func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) == 1 {
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		fmt.Fprint(w, `[{"show":{"id":1,"name":"Fog","webChannel":{"country":{"code":"NZ"}}}}]`)
	})
	start := time.Now()
	found, err := catalog.Search(t.Context(), "Fog")
	if len(found) != 1 || found[0].Country != "NZ" || time.Since(start) < time.Second {
		t.Errorf("got %+v, %v, after %v", found, err, time.Since(start))
	}
}

func TestSilentServiceIsGivenUpWithTheContext(t *testing.T) {
	catalog := answering(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := catalog.Search(ctx, "Fog"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("error is %v", err)
	}
}

func TestKeepsOneConnectionAndNamesItself(t *testing.T) {
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.UserAgent(), "folderkit") {
			t.Errorf("User-Agent is %q", r.UserAgent())
		}
		fmt.Fprint(w, "[]")
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	defer server.Close()
	catalog := at(t, server.URL)
	var wg sync.WaitGroup
	for range 16 {
		wg.Go(func() {
			if _, err := catalog.Search(t.Context(), "Fog"); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if connections.Load() != 1 {
		t.Errorf("it made %d connections", connections.Load())
	}
}

func TestBadAddressIsRefusedWithoutBeingShown(t *testing.T) {
	for _, address := range []string{"me:secret@proxy.example", "ftp://me:secret@proxy.example", "http://me:secret@"} {
		if _, err := tvmaze.New(address); !errors.Is(err, smm.ErrInvalidInput) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: error is %v", address, err)
		}
	}
}

// TestLive has not been run against the service.
func TestLive(t *testing.T) {
	if os.Getenv("FOLDERKIT_LIVE_TVMAZE") == "" {
		t.Skip("asks the real TVmaze; set FOLDERKIT_LIVE_TVMAZE=1")
	}
	finder := smm.NewShowFinder(at(t, ""), nil)
	for _, q := range []smm.ShowQuery{{Title: "Under the Dome", Year: 2013}, {IDs: smm.IDs{IMDB: "tt1553656"}}} {
		if found := finder.Find(t.Context(), q); len(found.Episodes) == 0 || found.Episodes[0].Title != "Pilot" {
			t.Errorf("%+v: got %+v", q, found)
		}
	}
	if found := finder.Find(t.Context(), smm.ShowQuery{Title: "Shameless"}); found.Show != nil || len(found.Candidates) < 2 {
		t.Errorf("want the namesakes, got %+v", found)
	}
}
