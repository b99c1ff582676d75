package outlook_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/outlook"
)

func ExampleNew() {
	result, err := mailfolders.NewLister(outlook.New()).List(context.Background(), mailfolders.Options{})
	switch {
	case errors.Is(err, outlook.ErrNewOutlook):
		fmt.Println("use the graph package for this person")
	case err != nil:
		log.Fatal(err)
	default:
		fmt.Println(result.Text())
	}
}
