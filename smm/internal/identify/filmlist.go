package identify

import (
	"slices"
	"strconv"
	"strings"
)

// shortestList is how many numbered films it takes to show a list that has gaps.
const shortestList = 3

// dropListNumbers takes the number from titles such as "10 Tide", which alone is a title like
// "12 Monkeys", where all the films of a folder are numbered as one list.
func dropListNumbers(items []*Item) {
	for len(items) > 0 {
		count := slices.IndexFunc(items, func(it *Item) bool { return it.Dir != items[0].Dir })
		if count < 0 {
			count = len(items)
		}
		if isList(items[:count]) {
			for _, it := range items[:count] {
				it.dropListNumber()
			}
		}
		items = items[count:]
	}
}

// isList reports whether each name starts with a number of its own, and either the numbers
// count up from 1 or some are written as only a list's are, such as "02".
func isList(items []*Item) bool {
	seen, highest, isPlain := map[int]bool{}, 0, false
	for _, it := range items {
		digits, _ := cutListNumber(it.Stem)
		number, err := strconv.Atoi(digits)
		if err != nil || seen[number] {
			return false
		}
		seen[number], highest = true, max(highest, number)
		isPlain = isPlain || it.Film.Title != "" && !strings.HasPrefix(it.Film.Title, digits)
	}
	// "001 Tide (1941)" is as likely one of a show's cartoons.
	countsUp := highest <= len(items) && !strings.HasPrefix(items[0].Stem, "00")
	return len(items) > 1 && countsUp || len(items) >= shortestList && isPlain
}

func (it *Item) dropListNumber() {
	inName, _ := cutListNumber(it.Stem)
	inTitle, rest := cutListNumber(it.Film.Title)
	if inTitle == inName && rest != "" && !it.described {
		it.Film.Title, it.Film.Right = rest, false
	}
}

// cutListNumber parts "10 - Tide" into "10" and "Tide". It returns no digits for "10th" or "1917 Tide".
func cutListNumber(name string) (digits, rest string) {
	afterDigits := strings.TrimLeft(name, "0123456789")
	digits, rest = name[:len(name)-len(afterDigits)], strings.TrimLeft(afterDigits, " .-_)")
	if len(digits) > 3 || rest == afterDigits {
		return "", name
	}
	return digits, rest
}
