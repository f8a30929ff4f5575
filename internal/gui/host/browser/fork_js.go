package browser

import (
	"context"

	"github.com/retro/retro/internal/gui/host"
)

var _ host.Forker = (*tab)(nil)

// mail holds the letter, if there is one, from each copy by its number. The process that forked this one is 0.
type mail []chan []byte

func (m *mail) from(sender int) chan []byte {
	for len(*m) <= sender {
		*m = append(*m, make(chan []byte, 1))
	}
	return (*m)[sender]
}

// deliver drops a second letter, which can only be the empty one that says that its sender has ended.
func (m *mail) deliver(sender int, letter []byte) {
	select {
	case m.from(sender) <- letter:
	default:
	}
}

// Fork implements host.Forker.
func (t *tab) Fork(ctx context.Context, args []string) func([]byte) []byte {
	id := max(len(t.mail), 1)
	answers := t.mail.from(id)
	post(t, "fork", struct {
		ID   int      `json:"id"`
		Args []string `json:"args"`
	}{id, args}, nil)
	context.AfterFunc(ctx, func() { post(t, "dismiss", id, nil) })
	return func(question []byte) []byte {
		post(t, "letter", id, question)
		select {
		case answer := <-answers:
			return answer
		case <-ctx.Done():
			return nil
		}
	}
}

// Serve implements host.Forker.
func (t *tab) Serve(answer func([]byte) ([]byte, error)) error {
	for {
		reply, err := answer(<-t.mail.from(0))
		if err != nil {
			return err
		}
		post(t, "letter", 0, reply)
	}
}
