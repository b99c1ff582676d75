package medianame

import (
	"strings"
	"sync"
)

// A class is what a word can mean. One word may have several.
type class uint32

const (
	tag          class = 1 << iota // a release tag that no title holds
	jargon                         // a tag when it stands beside others
	plain                          // a tag that is also an everyday word
	language                       // a tag too, when it stands before others
	resolution                     // 1080p, 4K
	source                         // BluRay, HDTV
	revision                       // v2, REPACK
	checksum                       // a checksum or a database ID
	seasonWord                     // stands before a season's number
	seasonAfter                    // stands after it
	episodeWord                    // stands before an episode's number
	episodeAfter                   // stands after it
	partWord                       // numbers a part of a story, or of a file
	discWord                       // numbers a part of a file
	countWord                      // numbers something that is not an episode
	specialWord                    // marks a video outside the regular count
	ofWord                         // "3 of 6"
	andWord                        // joins two episodes
	binder                         // ties the next word into a title
)

// vocabulary lists the words of each class, in any case and with or without
// accents. Two words that a name parts with one character, as in WEB-DL, are listed
// joined.
var vocabulary = [...]struct {
	class class
	words string
}{
	{tag | source, `bluray bdrip brrip bdremux bdmux brmux bdripmux brripmux webdl webrip webhd webmux webcap
		webdlrip webdlmux dlmux hdtv hdtvrip hdtvmux uhdtv ahdtv pdtv sdtv dsr dsrip dvbrip dthrip satrip tvrip
		dvdrip dvdmux dvdscr dvdr dvd5 dvd9 hddvd hdrip uhdrip vhsrip vodrip ldrip ppvrip hdcam camrip hdts hdtc
		telesync telecine bdscr remux`},
	{tag, `x264 x265 x266 h262 h263 h264 h265 h266 hevc avc xvid divx divx5 divx6 av1 vp8 vp9 vc1 mpeg2 mpeg4
		hi10 hi10p hi444pp hdr10 hdr10plus dovi bt2020 aac ac3 ac3d eac3 dts dtshd dtses dtsx truehd ddp flac
		mp3 lpcm vorbis mkv mp4 rmvb hdlight mhd microhd fullhd ultrahd itunes ituneshd amazonhd netflixhd amzn dsnp
		hmax atvp pcok vostfr vosta vost truefrench subfrench vff vfq vfi vf2 multisub multisubs dualaudio
		hardsub hardsubs softsub softsubs engsub engsubs nlsubs hebsubs swesub subforced readnfo nfofix dirfix
		prooffix samplefix syncfix rarbg yify ettv eztv hsbs halfsbs`},
	{jargon | source, `dvd bd vhs`},
	{plain | source, `web`},
	{jargon | revision, `repack rerip`},
	{plain | revision, `proper`},
	{jargon | resolution, `4k 8k uhd`},
	{jargon, `3d sbs hd fhd sd hq hdr sdr dv ws pal ntsc secam nf hulu dl ld md dd ma atmos pcm avi wmv r5 scr
		screener stv multi sub subs subbed dub dubbed dublado legendado subtitulado vf vo vos vose ita eng ger
		fre fra esp rus jpn jap ukr kor chs cht big5 ptbr nl pl fr lektor xxx imax upscaled ova oad
		hc cr ip atv hbo nflx pmtp crav roku bili funi hidive abema viu all4 my5 itv itvx rte cbc dscp`},
	{plain, `real internal limited complete festival retail custom hybrid dual audio opus dolby cam ts tc dc se
		rip tv docu doku anime uncensored subtitles subtitle fixed convert line widescreen fullscreen
		extended uncut unrated remastered english stan`},
	{language, `french german spanish italian russian dutch flemish swedish danish norwegian finnish
		nordic polish czech hungarian turkish greek portuguese japanese korean chinese hindi tamil telugu
		malayalam castellano latino espanol deutsch swissgerman`},
	{seasonWord, `s season seasons saison staffel temporada temp tem stagione seizoen sezon sezona sasong sæson
		sesong kausi evad сезон 시즌 シーズン ซีซั่น الموسم עונה`},
	{seasonAfter, `season saison staffel temporada stagione sezon evad kausi сезон 季 期 기`},
	{episodeWord, `e ep eps epi episode episodes episodio episodios episod epizod epizoda episodul folge capítulo
		capitolo cap puntata aflevering afl avsnitt afsnit jakso odcinek odc bolum серия серии серія эпизод
		епізод tap ตอนที่ الحلقة פרק`},
	{episodeAfter, `bolum blm resz серия серии серія эпизод выпуск 集 話 话 回 화 회`},
	{partWord, `part pt parte partie teil deel часть`},
	{discWord, `cd disc disk dvd`},
	{countWord, `vol volume no ver version movie film box batch`},
	{specialWord, `ova ovd oav oad sp special specials op ed ncop nced opening ending pv omake extra extras bonus`},
	{ofWord, `of de di von van sur из`},
	{andWord, `and et und`},
	{binder, `the a an my your his her our in of on to for and with is no le la les el der die das`},
}

// lexicon is built on first use, so that programs which read no names do not
// pay for it.
var lexicon = sync.OnceValue(func() map[string]class {
	classes := make(map[string]class, 512)
	for _, entry := range vocabulary {
		for word := range strings.FieldsSeq(entry.words) {
			classes[fold(word)] |= entry.class
		}
	}
	return classes
})

// spelledNumber returns the value of a number from one to twelve in English
// words or Roman numerals, or 0.
func spelledNumber(word string) int {
	for i, spellings := range [...][3]string{
		{"one", "first", "i"}, {"two", "second", "ii"}, {"three", "third", "iii"}, {"four", "fourth", "iv"},
		{"five", "fifth", "v"}, {"six", "sixth", "vi"}, {"seven", "seventh", "vii"}, {"eight", "eighth", "viii"},
		{"nine", "ninth", "ix"}, {"ten", "tenth", "x"}, {"eleven", "eleventh", "xi"}, {"twelve", "twelfth", "xii"},
	} {
		if word == spellings[0] || word == spellings[1] || word == spellings[2] {
			return i + 1
		}
	}
	return 0
}

// ordinal reports whether word turns the number before it into an ordinal.
func ordinal(word string) bool {
	switch word {
	case "st", "nd", "rd", "th", "a", "ra", "da", "ta", "eme", "и", "я":
		return true
	}
	return false
}

// hanNumber reads a number such as 二十三 that starts at token i, and returns
// the index after it, which is i if there is none.
func (n *name) hanNumber(i int) (value, end int) {
	const digits = "零一二三四五六七八九"
	last := 0
	for end = i; end < i+6; end++ {
		switch text := n.at(end).text; {
		case text == "十":
			value, last = value+max(last, 1)*10, 0
		case text == "百":
			value, last = value+max(last, 1)*100, 0
		case len(text) == len("一") && strings.Contains(digits, text):
			last = last*10 + strings.Index(digits, text)/len("一")
		default:
			return value + last, end
		}
	}
	return 0, i
}
