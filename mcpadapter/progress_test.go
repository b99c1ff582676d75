package mcpadapter

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestProgress(t *testing.T) {
	const beat = 1.0 / 1024
	for _, tt := range []struct {
		name    string
		wait    time.Duration // before the first file
		files   int
		perFile time.Duration
		want    []float64
	}{
		{"a quick call is silent", 0, 50, time.Millisecond, nil},
		{"a slow call is throttled", 0, 10, 40 * time.Millisecond, []float64{3, 6, 9}},
		{"a large task is reported at once", 0, 1000, 250 * time.Microsecond, []float64{1, 401, 801}},
		{"a waiting call shows signs of life", 5 * time.Second, 2, 0, []float64{beat, 2 * beat, 1}},
		{"so does one slow file", 0, 2, 3 * time.Second, []float64{beat, 1, 1 + beat}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var got []float64
				p := newProgress(func(done float64, _ int64, _ string) { got = append(got, done) })
				time.Sleep(tt.wait)
				for done := 1; done <= tt.files; done++ {
					time.Sleep(tt.perFile)
					p.report(int64(done), int64(tt.files), "Moving files")
				}
				p.end()
				time.Sleep(time.Minute)
				if diff := cmp.Diff(tt.want, got); diff != "" {
					t.Errorf("reports (-want +got):\n%s", diff)
				}
			})
		})
	}
}
