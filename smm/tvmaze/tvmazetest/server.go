// Package tvmazetest is a stand-in for TVmaze on loopback, for testing programs that
// use package tvmaze. Its answers have the shape of the service's, nulls included.
package tvmazetest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"time"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// A Server answers for some shows, each of which needs a TVMaze ID.
type Server struct {
	URL string

	catalog  *smmtest.Catalog
	mu       sync.Mutex
	requests []string
}

// NewServer starts a server, which stops with t: a test or a benchmark.
func NewServer(t interface{ Cleanup(func()) }, shows []smmtest.Show) *Server {
	s := &Server{catalog: &smmtest.Catalog{Shows: shows}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /search/shows", s.search)
	mux.HandleFunc("GET /lookup/shows", s.lookUp)
	mux.HandleFunc("GET /shows/{id}", s.about)
	mux.HandleFunc("GET /shows/{id}/{part}", s.about)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, r.URL.RequestURI())
		s.mu.Unlock()
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Requests returns the path and query of each request so far.
func (s *Server) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) search(w http.ResponseWriter, r *http.Request) {
	found, _ := s.catalog.Search(r.Context(), r.FormValue("q"))
	writeList(w, found[:min(len(found), 10)], func(show smm.CatalogShow) string {
		return `{"score":0.9,"show":` + showJSON(show) + `}`
	})
}

func (s *Server) lookUp(w http.ResponseWriter, r *http.Request) {
	show, err := s.catalog.Show(r.Context(), smm.IDs{TVDB: r.FormValue("thetvdb"), IMDB: r.FormValue("imdb")})
	if err != nil {
		http.Error(w, "null", http.StatusNotFound)
		return
	}
	http.Redirect(w, r, s.URL+"/shows/"+show.IDs.TVMaze, http.StatusMovedPermanently)
}

func (s *Server) about(w http.ResponseWriter, r *http.Request) {
	i := slices.IndexFunc(s.catalog.Shows, func(show smmtest.Show) bool { return show.IDs.TVMaze == r.PathValue("id") })
	switch part := r.PathValue("part"); {
	case i >= 0 && part == "":
		fmt.Fprint(w, showJSON(s.catalog.Shows[i].CatalogShow))
	case i >= 0 && part == "akas":
		writeList(w, s.catalog.Shows[i].Aliases, func(title string) string { return `{"name":` + orNull(title) + `,"country":null}` })
	case i >= 0 && part == "episodes":
		writeList(w, s.catalog.Shows[i].Episodes, episodeJSON)
	default:
		http.Error(w, `{"name":"Not Found","message":"","code":0,"status":404}`, http.StatusNotFound)
	}
}

func writeList[T any](w http.ResponseWriter, items []T, encode func(T) string) {
	list := make([]json.RawMessage, len(items))
	for i, item := range items {
		list[i] = json.RawMessage(encode(item))
	}
	_ = json.NewEncoder(w).Encode(list) // fails only if the client has gone
}

func showJSON(s smm.CatalogShow) string {
	premiered, network, status, tvdb := "", "null", "Running", "null"
	if s.Year != 0 {
		premiered = fmt.Sprintf("%d-01-01", s.Year)
	}
	if s.Country != "" {
		network = `{"country":{"code":` + orNull(s.Country) + `}}`
	}
	if s.Ended {
		status = "Ended"
	}
	if s.IDs.TVDB != "" {
		tvdb = s.IDs.TVDB
	}
	return fmt.Sprintf(`{"id":%s,"name":%s,"status":%q,"premiered":%s,"network":%s,"webChannel":null,"externals":{"tvrage":null,"thetvdb":%s,"imdb":%s}}`,
		s.IDs.TVMaze, orNull(s.Title), status, orNull(premiered), network, tvdb, orNull(s.IDs.IMDB))
}

func episodeJSON(e smm.Episode) string {
	number, stamp := "null", ""
	if e.Episode != 0 {
		number = fmt.Sprint(e.Episode)
	}
	if !e.AirTime.IsZero() {
		stamp = e.AirTime.Format(time.RFC3339)
	}
	return fmt.Sprintf(`{"name":%s,"season":%d,"number":%s,"airdate":%q,"airstamp":%s}`, orNull(e.Title), e.Season, number, e.Date, orNull(stamp))
}

func orNull(text string) string {
	if text == "" {
		return "null"
	}
	quoted, _ := json.Marshal(text) // any string can be
	return string(quoted)
}
