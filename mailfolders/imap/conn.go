package imap

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"
)

// A conn sends commands and sorts the server's lines into answers to them.
type conn struct {
	net.Conn
	// input ends at the limit on what a server may send.
	input *io.LimitedReader
	lines *bufio.Reader
	// tags counts the commands so far. The tag of the first is "T0".
	tags int
	// farewell is the server's reason for hanging up, if it gave one.
	farewell *response
}

func newConn(c net.Conn, maxBytes int64) *conn {
	input := &io.LimitedReader{R: c, N: maxBytes}
	return &conn{Conn: c, input: input, lines: bufio.NewReaderSize(input, 32<<10)}
}

func (c *conn) exhausted() bool { return c.input.N <= 0 }

// A response is one line from the server. It is an error when it is a refusal.
type response struct {
	tag  string // "*" for data, "+" to ask for more, or a command's
	kind string // in capitals, such as "LIST" or "OK"
	rest string // with each literal turned into a quoted string
}

func (r response) Error() string { return strings.TrimSpace(r.kind + " " + r.rest) }

// err is nil for a command that succeeded.
func (r response) err() error {
	if r.kind == "OK" {
		return nil
	}
	return r
}

// code returns the parts of a leading "[CODE arguments]".
func (r response) code() (name, arguments string) {
	inside, bracketed := strings.CutPrefix(r.rest, "[")
	if !bracketed {
		return "", ""
	}
	inside, _, _ = strings.Cut(inside, "]")
	name, arguments, _ = strings.Cut(inside, " ")
	return strings.ToUpper(name), arguments
}

func (r response) endsCommand() bool { return r.kind == "OK" || r.kind == "NO" || r.kind == "BAD" }

// isRefusal tells the server's NO or BAD from a broken connection.
func isRefusal(err error) bool {
	r, isResponse := errors.AsType[response](err)
	return isResponse && r.endsCommand()
}

func (c *conn) read() (response, error) {
	line, err := c.readLine()
	for err == nil && line == "" {
		line, err = c.readLine()
	}
	if err != nil {
		return response{}, err
	}
	var r response
	r.tag, line, _ = strings.Cut(line, " ")
	r.kind, r.rest, _ = strings.Cut(line, " ")
	r.kind = strings.ToUpper(r.kind)
	switch {
	case r.tag != "*" || r.endsCommand(): // free text, which may end in braces
	case r.kind == "BYE":
		c.farewell = new(r)
	case strings.HasSuffix(r.rest, "}"):
		r.rest, err = c.readLiterals(r.rest)
	}
	return r, err
}

func (c *conn) readLine() (string, error) {
	line, err := c.lines.ReadString('\n')
	switch {
	case err == nil:
		return strings.TrimSuffix(line[:len(line)-1], "\r"), nil
	case c.farewell != nil:
		return "", *c.farewell
	case errors.Is(err, io.EOF):
		return "", errors.New("the server hung up")
	}
	return "", err
}

// readLiterals reads on while the line ends in "{SIZE}", which announces that
// many bytes and then the rest of the line.
func (c *conn) readLiterals(line string) (string, error) {
	var whole strings.Builder
	for {
		brace := strings.LastIndexByte(line, '{')
		digits, closed := strings.CutSuffix(line[brace+1:], "}")
		size, err := strconv.ParseUint(digits, 10, 31)
		if brace < 0 || !closed || err != nil {
			return whole.String() + line, nil
		}
		var literal strings.Builder
		if _, err := io.CopyN(&literal, c.lines, int64(size)); err != nil {
			return "", err
		}
		whole.WriteString(line[:brace] + quoted(literal.String()))
		line, err = c.readLine()
		if err != nil {
			return "", err
		}
	}
}

// pipeline sends the commands in one stream, and returns the line that ended
// each. Every other line goes to handle. After an error, the commands that were
// not answered have a zero response, and the connection is closed.
func (c *conn) pipeline(commands []string, handle func(response) error) ([]response, error) {
	first := c.tags
	var stream []byte
	for _, command := range commands {
		stream = fmt.Appendf(stream, "T%d %s\r\n", c.tags, command)
		c.tags++
	}
	// A server need not read while it writes, so this must read while it sends.
	// If sending fails, so does reading.
	sent := make(chan struct{})
	go func() {
		defer close(sent)
		_, _ = c.Write(stream)
	}()
	defer func() { <-sent }()

	ends := make([]response, len(commands))
	for open := len(commands); open > 0; {
		r, err := c.read()
		if i := tagNumber(r) - first; i >= 0 && i < len(ends) && ends[i].tag == "" {
			ends[i] = r
			open--
		} else if err == nil {
			err = handle(r)
		}
		if err != nil {
			c.Close()
			return ends, err
		}
	}
	return ends, nil
}

// tagNumber returns which command a line ends, or -1.
func tagNumber(r response) int {
	digits, ours := strings.CutPrefix(r.tag, "T")
	if !ours || !r.endsCommand() {
		return -1
	}
	n, err := strconv.Atoi(digits)
	if err != nil {
		return -1
	}
	return n
}

var errChallenged = errors.New("the server answered with an error report")

// converse sends one command, each of whose later lines waits for the server to
// ask for it. It returns the capabilities that came with the answer, if any.
func (c *conn) converse(lines ...string) (capabilities, error) {
	tag := c.tags
	c.tags++
	if _, err := fmt.Fprintf(c, "T%d %s\r\n", tag, lines[0]); err != nil {
		return nil, err
	}
	var caps capabilities
	for lines = lines[1:]; ; {
		r, err := c.read()
		if err != nil {
			return nil, err
		}
		if announced := capabilitiesIn(r); announced != nil {
			caps = announced
		}
		switch {
		case tagNumber(r) == tag:
			return caps, r.err()
		case r.tag == "+" && len(lines) == 0:
			return nil, errChallenged // which is how an OAuth token is refused
		case r.tag == "+":
			if _, err := io.WriteString(c, lines[0]+"\r\n"); err != nil {
				return nil, err
			}
			lines = lines[1:]
		case r.tag != "*":
			return nil, errors.New("the answer is not IMAP")
		}
	}
}
