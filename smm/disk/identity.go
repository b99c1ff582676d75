package disk

import "time"

// An Identity is what tells a file from others after it has been renamed. It is small
// and comparable, so that a plan can hold and store one for each file.
type Identity struct {
	Size    int64
	ModTime int64  // in nanoseconds since 1970
	Number  uint64 // 0 unless the disk gives both a number and a birth time
	Birth   int64  // in nanoseconds since 1970
}

// Identity returns what to remember of a file in order to know it again.
func (i Info) Identity() Identity {
	id := Identity{Size: i.Size, ModTime: i.ModTime.UnixNano()}
	if i.Number != 0 && i.Birth.After(time.Unix(0, 0)) {
		id.Number, id.Birth = i.Number, i.Birth.UnixNano()
	}
	return id
}

// Unchanged reports whether info has the size and modification time that were recorded.
func (id Identity) Unchanged(info Info) bool {
	return id.Size == info.Size && id.ModTime == info.ModTime.UnixNano()
}

// bornApart reports whether info is of a file that was made at another time than the
// recorded one. It is false where the disk gives no birth times.
func (id Identity) bornApart(info Info) bool {
	birth := info.Identity().Birth
	return id.Birth != 0 && birth != 0 && id.Birth != birth
}

// Same reports whether info describes the recorded file, which may have been written
// to since. A number alone proves nothing: disks reuse numbers, and FUSE disks change
// them with each mount.
func (id Identity) Same(info Info) bool {
	if id.Unchanged(info) {
		return true
	}
	now := info.Identity()
	return id.Number != 0 && id.Number == now.Number && id.Birth == now.Birth
}
