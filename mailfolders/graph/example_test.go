package graph_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"golang.org/x/oauth2"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/graph"
)

func Example() {
	server := startGraph()
	defer server.Close()

	source, err := graph.New(graph.Config{
		Address: "nick@work.example",
		Token:   graph.FromTokenSource(oauth2.StaticTokenSource(&oauth2.Token{AccessToken: "token"})),
		BaseURL: server.URL, // leave this out for the real service
	})
	if err != nil {
		log.Panic(err)
	}
	result, err := mailfolders.NewLister(source).List(context.Background(), mailfolders.Options{})
	if err != nil {
		log.Panic(err)
	}
	for _, row := range result.Rows {
		fmt.Printf("%q %q\n", row.Path, row.Role)
	}
	// Output:
	// ["Saapuneet"] "inbox"
	// ["Projektit"] ""
}

// startGraph answers, on loopback, for a Finnish mailbox of two folders.
func startGraph() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"responses": [
			{"id": "0", "status": 200, "body": {"id": "A"}},
			{"id": "1", "status": 404}, {"id": "2", "status": 404}, {"id": "3", "status": 404},
			{"id": "4", "status": 404}, {"id": "5", "status": 404},
			{"id": "6", "status": 200, "body": {"value": [
				{"id": "B", "displayName": "Projektit"}, {"id": "A", "displayName": "Saapuneet"}]}}]}`)
	}))
}
