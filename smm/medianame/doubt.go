package medianame

// A Doubt is the code of a reason why a name cannot be read. The zero Doubt is none.
type Doubt string

// The doubts. The Unsure field beside one gives it in words.
const (
	NoNumber      Doubt = "no-number"      // the name has no episode number or date
	TwoReadings   Doubt = "two-readings"   // 213 may be season 2, episode 13, or the 213th episode
	UnclearNumber Doubt = "unclear-number" // a number may be the episode's or the title's
	UnclearDate   Doubt = "unclear-date"   // the order of day, month and year, or no such day
	Conflict      Doubt = "conflict"       // two parts of the path disagree
	Special       Doubt = "special"        // an OVA or a 12.5, whose place among the specials is not given
	BadRange      Doubt = "bad-range"      // a range that runs backwards or into another season
	Restarts      Doubt = "restarts"       // the count may start again in a later part, volume or disc
	NoTitle       Doubt = "no-title"       // a film's title is missing, or nothing shows where it starts or ends
	NotAFilm      Doubt = "not-a-film"     // a film's name is that of an episode
	TooLong       Doubt = "too-long"       // the name is longer than any disk allows
)

const tooLong = "the name is longer than any disk allows"
