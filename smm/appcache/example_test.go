package appcache_test

import (
	"fmt"
	"log"

	"github.com/folderkit/folderkit/smm/appcache"
)

func Example() {
	files, err := appcache.Files("testdata")
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range files {
		_, hints, err := appcache.ReadFile(file)
		if err != nil {
			log.Fatal(err)
		}
		// The folder and the hints are what renametask.Service.Recognize takes.
		fmt.Println(hints.Type, hints.Title, hints.Year, hints.IDs.TMDB)
	}
	// Output: movie Tide 1999 11
}
