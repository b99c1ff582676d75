package scan

import (
	"strings"
	"testing"
)

func BenchmarkParseNFO(b *testing.B) {
	actor := "\n  <actor>\n    <name>Jane Doe</name>\n    <role>Pilot</role>\n    <thumb>https://example.com/jane.jpg</thumb>\n  </actor>"
	for name, text := range map[string]string{
		"episode": `<?xml version="1.0" encoding="utf-8" standalone="yes"?>` + "\n<episodedetails>\n  <title>Low Tide</title>\n  <season>1</season>\n  <episode>2</episode>\n  <plot>" +
			strings.Repeat("The tide goes out. ", 20) + "</plot>" + strings.Repeat(actor, 8) + "\n</episodedetails>",
		"1 MiB of closed tags":   "<movie>" + strings.Repeat("<a></a>", maxNFO/7),
		"1 MiB of unclosed tags": "<movie>" + strings.Repeat("<a>", maxNFO/3),
	} {
		b.Run(name, func(b *testing.B) {
			data := []byte(text)
			b.ReportAllocs()
			for b.Loop() {
				parseNFO(data)
			}
		})
	}
}
