module example.com/outside

go 1.26.0

require github.com/folderkit/folderkit v0.0.0

require (
	github.com/bmatcuk/doublestar/v4 v4.10.7 // indirect
	github.com/google/go-cmp v0.7.0 // indirect
	golang.org/x/oauth2 v0.38.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/folderkit/folderkit => ../..
