package renametask_test

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/renametask"
)

// These sweeps add what else can happen to a disk at any step: it, or a part of it,
// vanishes and later returns, or another program works on it. Each meddling is tried
// alone, and with one failure or kill before it or after it.

// A meddling is something that happens to the disk, and what must then hold in the end.
type meddling struct {
	name  string
	do    func(r *rig) (possible bool)
	check func(p play) error

	vanishes bool // and can return at any later step
	liveOnly bool // after a kill, names cannot show who moved a file
}

func TestSweepWithAVanishingDisk(t *testing.T) {
	eachSweep(t, []setting{plain, fuse}, func(s *sweep, depth int) error { return s.exploreAll(s.vanishings(), depth) })
}

func TestSweepWithAnotherProgram(t *testing.T) {
	eachSweep(t, []setting{plain, fuse}, func(s *sweep, depth int) error {
		return s.exploreAll(slices.Concat(s.creations(), s.appendings(), s.sameMoves(), s.deletions()), depth)
	})
}

func (s *sweep) exploreAll(meddlings []*meddling, depth int) error {
	starts := [][]fault{nil}
	if depth > 1 {
		for n, step := range s.start(nil).steps {
			starts = append(starts, troubleAt(n, step)...)
		}
	}
	for _, start := range starts {
		steps := s.start(start).steps
		for _, m := range meddlings {
			for n := max(firstFree(start), firstCommit(steps)); n < len(steps); n++ {
				// Between two reads, only a disk's coming and going is worth the time.
				worthIt := start == nil || steps[n].writes() || n == firstFree(start)
				if !worthIt || m.liveOnly && !steps[n].live {
					continue
				}
				if err := s.exploreOne(append(slices.Clip(start), fault{step: n, meddling: m}), m, depth-1-len(start)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func firstCommit(steps []step) int {
	return max(0, slices.IndexFunc(steps, func(s step) bool { return s.op == "Commit" }))
}

func troubleAt(n int, s step) [][]fault {
	if !s.writes() {
		return nil
	}
	return [][]fault{{{step: n, mishap: fails}}, {{step: n, mishap: killed}}}
}

func (s *sweep) exploreOne(script []fault, m *meddling, depth int) error {
	p := s.start(script)
	if !p.meddled || m.liveOnly && slices.ContainsFunc(script, func(f fault) bool { return f.mishap == killed }) {
		return nil
	}
	steps := p.steps
	if err := m.check(p); err != nil {
		return errors.Join(fmt.Errorf("faults %v: %w", script, err), p.callErr)
	}
	for n := firstFree(script); n < len(steps) && depth > 0; n++ {
		later := troubleAt(n, steps[n])
		if m.vanishes {
			later = append(later, []fault{{step: n, mishap: returns}})
		}
		for _, f := range later {
			if err := s.exploreOne(slices.Concat(script, f), m, depth-1); err != nil {
				return err
			}
		}
	}
	return nil
}

// allOrNothing checks a play's last outcome, after mend has put each path and contents as
// they would be without the meddling, or dropped the path by returning "".
func (s *sweep) allOrNothing(p play, mend func(name, contents string) (string, string)) error {
	mended := func(o outcome) outcome {
		t := tree{}
		for name, contents := range o.Tree {
			if name, contents = mend(name, contents); name != "" {
				t[name] = contents
			}
		}
		o.Tree = t
		return o
	}
	got := mended(p.finish())
	switch {
	case reflect.DeepEqual(got, mended(s.after)):
		return nil
	case p.callErr == nil:
		return fmt.Errorf("success was reported, and it left %+v", got)
	case !reflect.DeepEqual(got, mended(s.before)):
		return fmt.Errorf("it left %+v", got)
	}
	return nil
}

func asItIs(name, contents string) (string, string) { return name, contents }

// withoutEmptyFolders is for meddling that keeps a folder from being removed in time.
func withoutEmptyFolders(name, contents string) (string, string) {
	if strings.HasSuffix(name, "/") {
		return "", ""
	}
	return name, contents
}

// withoutEmptyThings also drops a placeholder, which is out of reach while its folder has
// vanished and its file is at home on another part of the disk.
func withoutEmptyThings(name, contents string) (string, string) {
	if contents == "" {
		return "", ""
	}
	return name, contents
}

// contents returns each file's, which is how a test knows it under any name.
func (s *sweep) contents() []string {
	all := slices.Compact(slices.Sorted(maps.Values(s.before.Tree)))
	return slices.DeleteFunc(all, func(c string) bool { return c == "" || !s.changes(c) })
}

func (s *sweep) changes(contents string) bool {
	return !slices.Equal(namesOf(s.before.Tree, contents), namesOf(s.after.Tree, contents))
}

func namesOf(t tree, contents string) (names []string) {
	for name, c := range t {
		if c == contents {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (s *sweep) vanishings() []*meddling {
	vanishing := func(name string, hide func(r *rig) func(), mend func(string, string) (string, string)) *meddling {
		return &meddling{name: name + " vanishes", vanishes: true,
			do: func(r *rig) bool {
				r.restore = hide(r)
				return true
			},
			check: func(p play) error {
				p.bringBack()
				return s.allOrNothing(p, mend)
			},
		}
	}
	all := []*meddling{vanishing("the disk", func(r *rig) func() { return r.Unmount("/tv") }, asItIs)}
	if s.keepsDownloads() {
		// A link or a copy that is out of sight cannot be told from one never made, so
		// the parts that can vanish here are the two disks.
		return append(all, vanishing("the downloads' disk", func(r *rig) func() { return r.Unmount("/tv/dl") }, withoutEmptyThings))
	}
	for _, contents := range s.contents() {
		if s.folder || strings.Contains(contents, "trickplay") {
			continue // it moves with its folder, unseen
		}
		all = append(all, vanishing("the branch with "+contents, func(r *rig) func() {
			names := namesOf(r.Tree("/tv"), contents)
			for i := range names {
				names[i] = "/tv/" + names[i]
			}
			// A folder that moves just as a branch goes leaves that branch's files behind.
			next := r.steps[len(r.steps)-1]
			holdsIt := func(name string) bool { return path.Base(path.Dir(name)) == filepath.Base(next.path) }
			if strings.HasPrefix(next.op, "Rename") && slices.ContainsFunc(names, holdsIt) {
				return nil
			}
			return r.Hide(names...)
		}, withoutEmptyFolders))
		// A file cannot come back to a folder while a file has that folder's name.
		all[len(all)-1].vanishes = s.after.Tree[path.Dir(namesOf(s.before.Tree, contents)[0])] == ""
	}
	return all
}

func (s *sweep) keepsDownloads() bool { return s.mode == "link" || s.mode == "copy" }

// isFree reports whether a name could be made without making a folder.
func isFree(t tree, name string) bool {
	inFolder := path.Dir(name) == "."
	for other := range t {
		if strings.HasPrefix(other+"/", name+"/") {
			return false
		}
		inFolder = inFolder || strings.HasPrefix(other, path.Dir(name)+"/")
	}
	return inFolder
}

func (s *sweep) creations() (all []*meddling) {
	const stranger = "a stranger's file"
	var names []string
	for _, contents := range s.contents() {
		names = slices.Concat(names, namesOf(s.before.Tree, contents), namesOf(s.after.Tree, contents))
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		all = append(all, &meddling{
			name: name + " is created",
			do: func(r *rig) bool {
				if !isFree(r.Tree("/tv"), name) {
					return false
				}
				r.WriteFile("/tv/"+name, stranger)
				return true
			},
			check: func(p play) error {
				if got := p.Tree("/tv"); got[name] != stranger {
					return fmt.Errorf("the stranger's file was moved or replaced: %v", got)
				}
				p.Move("/tv/"+name, "")
				return s.allOrNothing(p, withoutEmptyFolders)
			},
		})
	}
	return all
}

func (s *sweep) appendings() (all []*meddling) {
	if s.fuse {
		return nil // with no birth times, a file that has changed is a stranger's
	}
	const more = ", and more"
	for _, contents := range s.contents() {
		for which := range 2 { // the download, and its link or copy
			all = append(all, &meddling{
				name: fmt.Sprintf("name %d of %s is appended to", which, contents),
				do: func(r *rig) bool {
					names := namesOf(r.Tree("/tv"), contents)
					// No other program knows a copy that is still being written.
					if which >= len(names) || strings.HasSuffix(names[which], ".partial") {
						return false
					}
					r.Append("/tv/"+names[which], more)
					r.owed = contents + more
					return true
				},
				check: func(p play) error {
					if s.mode == "copy" {
						return p.nothingLost() // a copy that differs is rightly kept
					}
					return s.allOrNothing(p, func(name, c string) (string, string) { return name, strings.TrimSuffix(c, more) })
				},
			})
		}
	}
	return all
}

// deletions are a torrent client removing a download that has been linked or copied.
func (s *sweep) deletions() (all []*meddling) {
	if !s.keepsDownloads() {
		return nil
	}
	for _, contents := range s.contents() {
		download := "dl/" + contents
		all = append(all, &meddling{
			name: download + " is deleted",
			do: func(r *rig) bool {
				r.Move("/tv/"+download, "")
				for _, name := range namesOf(r.Tree("/tv"), contents) {
					if !strings.HasSuffix(name, ".partial") {
						r.owed = contents
					}
				}
				return true
			},
			check: play.nothingLost,
		})
	}
	return all
}

// nothingLost gives up on a task that is stuck, and then wants what is owed under a real name.
func (p play) nothingLost() error {
	p.finish()
	tasks, _ := p.Tasks(p.w.ctx, renametask.Query{Underway: true}, "", 0)
	for _, t := range tasks {
		if t.State == renametask.Stuck {
			if err := p.w.Cancel(p.w.ctx, t.ID); err != nil {
				return fmt.Errorf("giving up: %w", err)
			}
		}
	}
	got := p.finish().Tree
	for name := range got {
		if strings.Contains(name, ".folderkit-") {
			return fmt.Errorf("a temporary name is left: %v", got)
		}
	}
	if p.owed != "" && len(namesOf(got, p.owed)) == 0 {
		return fmt.Errorf("the last copy of %q was removed: %v", p.owed, got)
	}
	return nil
}

func (s *sweep) sameMoves() (all []*meddling) {
	for _, contents := range s.contents() {
		from, to := namesOf(s.before.Tree, contents), namesOf(s.after.Tree, contents)
		if len(from) != 1 || len(to) != 1 || s.before.Tree[to[0]] != "" || s.after.Tree[from[0]] != "" {
			continue
		}
		all = append(all, &meddling{
			name: "another program moves " + from[0] + " to " + to[0], liveOnly: true,
			do: func(r *rig) bool {
				now := r.Tree("/tv")
				if now[from[0]] != contents || !isFree(now, to[0]) {
					return false
				}
				r.Move("/tv/"+from[0], "/tv/"+to[0])
				return true
			},
			check: func(p play) error {
				// A run whose own rename fails with an error cannot know whose move it sees.
				sameMoveFails := func(f fault) bool {
					return f.mishap == fails && strings.HasPrefix(p.steps[f.step].op, "Rename") && filepath.Base(p.steps[f.step].path) == path.Base(from[0])
				}
				if p.atOnce.Underway > 0 || slices.ContainsFunc(p.faults, sameMoveFails) {
					return nil // or it did not live to finish its rollback
				}
				if got := p.Tree("/tv"); got[to[0]] != contents {
					return fmt.Errorf("the other program's move was reversed: %v", got)
				}
				return s.allOrNothing(p, func(name, c string) (string, string) {
					if c == contents {
						return "", ""
					}
					return withoutEmptyFolders(name, c)
				})
			},
		})
	}
	return all
}

// An earlier release counted a file that it found under none of its names as back.
func TestSweepFailsIfAMissingFileCountsAsBack(t *testing.T) {
	defer renametask.CountMissingAsBack()()
	s := newSweep(t, scenarios()[0], plain)
	err := s.exploreAll(s.vanishings(), 2)
	if err == nil || !strings.Contains(err.Error(), "it left") {
		t.Errorf("the sweep gave %v, want a task left half done", err)
	}
	t.Log(err)
}
