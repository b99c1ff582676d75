package medianame

import (
	"slices"
	"strings"
	"sync"
)

// A releaseKind is what a tag tells about a release.
type releaseKind int

const (
	releaseSource releaseKind = iota
	releaseResolution
	releaseRemux
	releaseProper
	releaseReal
	releaseVideo
	releaseDepth
	releaseRange
	release3D
	releaseAudio
	releaseAtmos
)

// releaseSpellings lists each value with the ways that names spell it, in lower
// case and without separators. A spelling that ends in "?" is also an everyday
// word, which counts only among other tags.
var releaseSpellings = [...]struct {
	kind             releaseKind
	value, spellings string
}{
	{releaseSource, "Bluray", "bluray bdrip brrip bdmux hddvd bd?"},
	{releaseSource, "WEBDL", "webdl webhd webmux dlmux web?"},
	{releaseSource, "WEBRip", "webrip webdlrip webcap"},
	{releaseSource, "HDTV", "hdtv hdtvrip hdtvmux uhdtv ahdtv"},
	{releaseSource, "SDTV", "sdtv pdtv dsr tvrip satrip"},
	{releaseSource, "DVD", "dvdrip dvdr dvd5 dvd9 dvd?"},
	{releaseSource, "DVDSCR", "dvdscr"},
	{releaseSource, "CAM", "hdcam camrip"},
	{releaseSource, "TELESYNC", "telesync hdts"},
	{releaseSource, "TELECINE", "telecine hdtc"},
	{releaseResolution, "360p", "360p"},
	{releaseResolution, "480p", "480p 480i 640x480 848x480"},
	{releaseResolution, "540p", "540p"},
	{releaseResolution, "576p", "576p 576i"},
	{releaseResolution, "720p", "720p 1280x720"},
	{releaseResolution, "1080p", "1080p 1080i 1920x1080"},
	{releaseResolution, "1440p", "1440p"},
	{releaseResolution, "2160p", "2160p 3840x2160 4k? uhd?"},
	{releaseResolution, "4320p", "4320p"},
	{releaseRemux, "", "remux bdremux"},
	{releaseProper, "", "repack repack2 rerip proper?"},
	{releaseReal, "", "real?"},
	{releaseVideo, "x264", "x264"},
	{releaseVideo, "x265", "x265"},
	{releaseVideo, "h264", "h264"},
	{releaseVideo, "h265", "h265"},
	{releaseVideo, "AVC", "avc"},
	{releaseVideo, "HEVC", "hevc"},
	{releaseVideo, "XviD", "xvid"},
	{releaseVideo, "DivX", "divx"},
	{releaseVideo, "AV1", "av1"},
	{releaseVideo, "VP9", "vp9"},
	{releaseVideo, "VC1", "vc1"},
	{releaseVideo, "MPEG2", "mpeg2"},
	{releaseDepth, "8", "8bit?"},
	{releaseDepth, "10", "10bit 10bits hi10 hi10p"},
	{releaseDepth, "12", "12bit"},
	{releaseRange, "DV", "dovi dolbyvision dv?"},
	{releaseRange, "HDR", "hdr?"},
	{releaseRange, "HDR10", "hdr10"},
	{releaseRange, "HDR10Plus", "hdr10plus hdr10p hdr10+"},
	{releaseRange, "HLG", "hlg?"},
	{releaseRange, "PQ", "pq?"},
	{release3D, "", "3d?"},
	{releaseAudio, "AAC", "aac"},
	{releaseAudio, "AC3", "ac3 dd?"},
	{releaseAudio, "EAC3", "eac3 ddp dd+"},
	{releaseAudio, "TrueHD", "truehd"},
	{releaseAudio, "DTS", "dts"},
	{releaseAudio, "DTS-ES", "dtses"},
	{releaseAudio, "DTS-HD", "dtshd"},
	{releaseAudio, "DTS-HD HRA", "dtshdhra dtshdhr"},
	{releaseAudio, "DTS-HD MA", "dtshdma dtsma"},
	{releaseAudio, "DTS-X", "dtsx"},
	{releaseAudio, "FLAC", "flac"},
	{releaseAudio, "MP3", "mp3"},
	{releaseAudio, "Opus", "opus?"},
	{releaseAudio, "PCM", "lpcm pcm?"},
	{releaseAtmos, "", "atmos?"},
}

// A releaseTag is a known tag, and where it lies in a name.
type releaseTag struct {
	kind       releaseKind
	value      string
	sure       bool   // no title holds it
	channels   string // the "5.1" that follows a sound's tag
	start, end int
}

var releaseLexicon = sync.OnceValue(func() map[string]releaseTag {
	tags := map[string]releaseTag{}
	for _, entry := range releaseSpellings {
		for spelling := range strings.FieldsSeq(entry.spellings) {
			spelling, everyday := strings.CutSuffix(spelling, "?")
			tags[spelling] = releaseTag{kind: entry.kind, value: entry.value, sure: !everyday}
		}
	}
	return tags
})

// releaseTags returns the tags in a name, in order.
func releaseTags(stem string) (tags []releaseTag) {
	for i := 0; i < len(stem); i++ {
		if !isReleaseLetter(stem, i) || isReleaseLetter(stem, i-1) {
			continue
		}
		if t, ok := releaseTagAt(stem, i); ok {
			tags, i = append(tags, t), t.end
		}
	}
	// The tags start at the first sure one that follows the title.
	start := len(stem)
	if i := slices.IndexFunc(tags, func(t releaseTag) bool { return t.sure && t.start > 1 }); i >= 0 {
		start = tags[i].start
	}
	return slices.DeleteFunc(tags, func(t releaseTag) bool { return t.start < start && !t.standsOut(stem, start < len(stem)) })
}

// standsOut reports whether a tag that comes before the sure ones is a tag all
// the same, and not a word of a title such as "Charlotte's Web".
func (t releaseTag) standsOut(stem string, beforeOthers bool) bool {
	before, word := stem[:t.start], stem[t.start:t.end]
	switch {
	case t.sure, t.channels != "":
		return true
	case strings.LastIndexByte(before, '[') > strings.LastIndexByte(before, ']'):
		return true
	case t.start == 0, word != strings.ToUpper(word), before == strings.ToUpper(before):
		return false
	}
	return beforeOthers || t.kind == releaseSource || t.kind == releaseProper
}

// releaseTagAt returns the longest tag that starts at i. Its words may be parted
// by one separator each, as in "DTS-HD.MA".
func releaseTagAt(stem string, i int) (found releaseTag, ok bool) {
	var buffer [len("dolbyvision")]byte
	spelling := buffer[:0]
	for end := i + 1; end <= len(stem) && len(spelling) < len(buffer); end++ {
		c := stem[end-1]
		if !isReleaseLetter(stem, end-1) {
			if !strings.ContainsRune(" .-_", rune(c)) || !isReleaseLetter(stem, end) {
				break
			}
			continue
		}
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		spelling = append(spelling, c)
		channels, size := releaseChannels(stem[end:])
		if isReleaseLetter(stem, end) && channels == "" {
			continue
		}
		t, known := releaseLexicon()[string(spelling)]
		t.start, t.end = i, end
		if t.kind == releaseAudio || t.kind == releaseAtmos {
			t.channels, t.end = channels, end+size
		}
		if known && !isReleaseLetter(stem, t.end) {
			found, ok = t, true
		}
	}
	return found, ok
}

// releaseChannels reads a "5.1" or a " 2 0" at the start of text, and returns how
// many bytes it takes.
func releaseChannels(text string) (channels string, size int) {
	if text != "" && (text[0] == ' ' || text[0] == '.') {
		text, size = text[1:], 1
	}
	switch {
	case len(text) < 3, isReleaseLetter(text, 3):
	case text[0] < '1' || text[0] > '9', text[1] != '.' && text[1] != ' ', text[2] != '0' && text[2] != '1':
	default:
		return text[:1] + "." + text[2:3], size + 3
	}
	return "", 0
}

// isReleaseLetter reports whether the byte at i is part of a word. It is safe
// past either end.
func isReleaseLetter(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	c := text[i]
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '+' || c >= 0x80
}
