package medianame

import (
	"fmt"
	"strings"
	"time"
)

// airDate reads a date whose year is written in full.
func airDate(n *name, _ clues) match {
	var unsure match
	for i := n.from; i < len(n.tokens); i++ {
		m := n.dateAt(i)
		if m.date != "" {
			return m
		}
		if !unsure.found() {
			unsure = m
		}
	}
	return unsure
}

func (n *name) dateAt(i int) match {
	a, b, c := n.at(i), n.at(i+1), n.at(i+2)
	if a.is(tag) || a.glued() && n.at(i-1).is(episodeWord|seasonWord) {
		return match{}
	}
	short := func(t *token) bool { return t.digits == 1 || t.digits == 2 }
	even := len(b.gap) == 1 && b.gap == c.gap && !c.is(tag)
	switch {
	case a.digits == 8:
		return dateMatch(i, i+1, a.value/10000, a.value/100%100, a.value%100)
	case a.year() && short(b) && short(c) && even:
		if b.value > 12 {
			b, c = c, b
		}
		if m := dateMatch(i, i+3, a.value, b.value, c.value); m.found() || c.digits == 1 || a.gap == "(" {
			return m
		}
		return doubt(i, i+3, n.quote(i, i+3)+" looks like a date, and there is no such day")
	case a.digits == 2 && b.digits == 2 && c.digits == 2 && even && b.gap != " " && !n.at(i+3).year() && b.value != a.value+1 && min(a.value, b.value) <= 12:
		return doubt(i, i+3, n.quote(i, i+3)+" looks like a date, and does not show which number is the year")
	case a.year() && b.text == "年" && n.at(i+3).text == "月" && n.at(i+5).text == "日":
		return dateMatch(i, i+6, a.value, c.value, n.at(i+4).value)
	case a.year() && month(b.text) > 0 && short(c):
		return dateMatch(i, i+3, a.value, month(b.text), c.value)
	case short(a) && short(b) && c.year() && even && !a.glued():
		dayFirst, monthFirst := dateMatch(i, i+3, c.value, b.value, a.value), dateMatch(i, i+3, c.value, a.value, b.value)
		if dayFirst.found() && monthFirst.found() && a.value != b.value {
			return doubt(i, i+3, "the date "+n.quote(i, i+3)+" may have the day or the month first")
		}
		if dayFirst.found() {
			return dayFirst
		}
		return monthFirst
	case short(a):
		j := i + 1
		if b.glued() && ordinal(b.text) {
			j++
		}
		if n.at(j + 1).year() {
			return dateMatch(i, j+2, n.at(j+1).value, month(n.at(j).text), a.value)
		}
	case short(b):
		j := i + 2
		if c.glued() && ordinal(c.text) {
			j++
		}
		if n.at(j).year() {
			return dateMatch(i, j+1, n.at(j).value, month(a.text), b.value)
		}
	}
	return match{}
}

// shortDate reads YYMMDD, as Korean and Japanese broadcasts are named.
func shortDate(n *name, _ clues) match {
	for i := n.from; i < len(n.tokens); i++ {
		if t := n.at(i); t.digits == 6 && t.value < 400000 && !t.glued() && !n.at(i+1).glued() && !n.doubleCode(i).found() {
			m := dateMatch(i, i+1, 2000+t.value/10000, t.value/100%100, t.value%100)
			m.marked = false // scrambled names hold six digits too
			return m
		}
	}
	return match{}
}

func dateMatch(start, end, year, month, day int) match {
	if !validDate(year, month, day) {
		return match{}
	}
	return match{start: start, end: end, marked: true, date: fmt.Sprintf("%d-%02d-%02d", year, month, day)}
}

func validDate(year, month, day int) bool {
	return year >= 1900 && year < 2100 && month >= 1 && month <= 12 &&
		time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Day() == day
}

// month returns the number of a month's English name, whole or shortened, or 0.
func month(word string) int {
	if len(word) < 3 {
		return 0
	}
	for m := time.January; m <= time.December; m++ {
		if name := m.String(); len(word) <= len(name) && strings.EqualFold(name[:len(word)], word) {
			return int(m)
		}
	}
	return 0
}
