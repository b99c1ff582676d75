package maildir

import "testing"

func TestSeen(t *testing.T) {
	for name, want := range map[string]bool{
		"1.host":               false,
		"1.host:2,":            false,
		"1.host:2,S":           true,
		"1.host,U=7:2,FRST":    true,
		"1.host;2,S":           true,
		"1.host!2,S":           true,
		"1.host,S=123":         false,
		"1.host,W=12,S=123":    false,
		"1.host,S=123:2,F":     false,
		"1.host:2,F,S=123":     false,
		"1.host:2,s":           false,
		"1.SERVER:2,T":         false,
		"1.host:2,S.again:2,F": false,
		"S":                    false,
	} {
		if got := seen(name); got != want {
			t.Errorf("seen(%q) = %v, want %v", name, got, want)
		}
	}
}
