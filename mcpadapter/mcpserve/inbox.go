package mcpserve

import (
	"bytes"
	"context"

	"golang.org/x/sync/semaphore"

	"github.com/folderkit/folderkit/mcpadapter/internal/admission"
)

const (
	// partSize is how much of a message is read at a time.
	partSize = 64 << 10

	// smallMessage is the length up to which a message needs no room in largeMessages.
	smallMessage = 2 << 20
)

// largeMessages bounds the bytes of the large requests that the process holds, on
// any transport. When it is full, the sender of the next one waits.
var largeMessages = semaphore.NewWeighted(admission.MaxMessage)

// A message collects a request as it arrives. Once that is past a limit it keeps
// only the start, which usually has the ID.
type message struct {
	ticket *admission.Ticket
	shape  admission.Shape
	parts  [][]byte
	room   int64 // held in largeMessages

	// length is the room to ask for at once, or 0 to ask as the parts arrive, which
	// only one sender at a time may do.
	length int64

	refusal error
}

func newMessage(length int64) *message {
	m := &message{ticket: new(admission.Ticket), length: length}
	m.ticket.OnClose(func() { m.keepRoom(0) })
	return m
}

// add copies part. It fails only if ctx ends while it waits for room.
func (m *message) add(ctx context.Context, part []byte) error {
	if m.refusal != nil {
		return nil
	}
	m.shape.Add(part)
	m.refusal = m.shape.Check()
	if m.refusal != nil && len(m.parts) > 0 {
		m.parts = [][]byte{m.parts[0]}
		m.keepRoom(0)
		return nil
	}
	m.parts = append(m.parts, bytes.Clone(part))
	if m.shape.Bytes <= max(smallMessage, m.room) {
		return nil
	}
	return m.growRoom(ctx, max(m.length, m.shape.Bytes))
}

// growRoom holds nothing while it waits, or two senders could each hold half and
// wait for the rest.
func (m *message) growRoom(ctx context.Context, size int64) error {
	if !largeMessages.TryAcquire(size - m.room) {
		m.keepRoom(0)
		if err := largeMessages.Acquire(ctx, size); err != nil {
			return err
		}
	}
	m.room = size
	return nil
}

func (m *message) keepRoom(size int64) {
	if m.room > size {
		largeMessages.Release(m.room - size)
		m.room = size
	}
}

// take returns the message once it has all arrived.
func (m *message) take() []byte {
	m.keepRoom(m.shape.Bytes)
	parts := m.parts
	m.parts = nil
	if len(parts) == 1 {
		return parts[0]
	}
	return bytes.Join(parts, nil)
}
