package dos

import (
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/pc/clock"
)

// The disk is far quicker than any of the period, but not free: the host's own
// work must stay in step with emulated time, or --for could not bound it.
const (
	seekTime = 200 * time.Microsecond // for each call that takes a name, and each change saved
	byteTime = 10 * clock.Nanosecond
)

func (k *kernel) payForSeek() { k.board.Charge(clock.PicosOf(seekTime)) }

func (k *kernel) payForBytes(n int64) { k.board.Charge(clock.Picos(n) * byteTime) }

func (k *kernel) commitFile(file drive.File) {
	k.payForSeek()
	k.payForBytes(k.disk.Commit(file))
}

func (k *kernel) closeFile(file drive.File) {
	k.commitFile(file)
	k.disk.Close(file)
}

func (k *kernel) commit(f *openFile) error {
	if f.file != 0 {
		k.commitFile(f.file)
	}
	return k.save(f)
}

// save passes a file to the host. One that is only read may be another handle's unfinished work.
func (k *kernel) save(f *openFile) error {
	if f.file == 0 || f.access == reading {
		return nil
	}
	return k.disk.Save(f.file)
}

func (k *kernel) read(f *openFile) error {
	var data []byte
	switch {
	case f.access == writing:
		return drive.ErrDenied
	case f.clock:
		data = k.readClockDevice()[:min(k.r.CX, 6)]
	case f.console:
		var ok bool
		if data, ok = k.readConsole(int(k.r.CX), f.raw); !ok {
			return nil
		}
	case f.file != 0:
		var err error
		if data, err = k.disk.Read(f.file, int(k.r.CX), int64(f.position)); err != nil {
			return err
		}
		f.position += uint32(len(data))
	}
	k.setBuffer(k.dsdx(), data)
	k.r.AX = uint16(len(data))
	return nil
}

// writeFile stores data at an offset or, given none, makes the file end there.
func (k *kernel) writeFile(file drive.File, data []byte, offset int64) (written int) {
	before := k.disk.Used()
	if len(data) == 0 {
		k.disk.Resize(file, offset, k.stamp())
	} else {
		written = k.disk.Write(file, data, offset, k.stamp())
	}
	if after := k.disk.Used(); after < before {
		k.payForBytes(k.disk.Entry(file).Size)
	} else {
		k.payForBytes(after - before)
	}
	return written
}

func (k *kernel) write(f *openFile) error {
	if f.access == reading {
		return drive.ErrDenied
	}
	data := k.buffer(k.dsdx(), k.r.CX)
	if len(data) == 0 && f.file != 0 {
		k.writeFile(f.file, nil, int64(f.position))
		f.written = true
	}
	k.r.AX = uint16(k.put(f, data))
	return nil
}

// put writes to a file or a device, and returns how many bytes there was room for.
func (k *kernel) put(f *openFile, data []byte) int {
	switch {
	case len(data) == 0 || f.access == reading:
		return 0
	case f.clock:
		k.writeClockDevice(data)
	case f.console:
		k.show(data...)
	case f.file != 0:
		n := k.writeFile(f.file, data, int64(f.position))
		f.position, f.written = f.position+uint32(n), true
		return n
	case f.port:
		k.board.PassOver("output to a printer or a serial port")
	}
	return len(data)
}

func (k *kernel) seek(f *openFile) error {
	origins := [3]uint32{1: f.position}
	if f.file != 0 {
		origins[2] = uint32(k.disk.Entry(f.file).Size)
	}
	if int(byte(k.r.AX)) >= len(origins) {
		return errFunction
	}
	f.position = origins[byte(k.r.AX)] + (uint32(k.r.CX)<<16 | uint32(k.r.DX))
	k.r.DX, k.r.AX = uint16(f.position>>16), uint16(f.position)
	return nil
}

func (k *kernel) fileStamp(f *openFile) error {
	switch function := byte(k.r.AX); {
	case function > 1:
		return k.unknown()
	case f.file == 0:
	case function == 0:
		stamp := k.disk.Entry(f.file).Stamp
		k.r.CX, k.r.DX = stamp.Time, stamp.Date
	default:
		k.disk.SetStamp(f.file, drive.Stamp{Time: k.r.CX, Date: k.r.DX})
	}
	return nil
}
