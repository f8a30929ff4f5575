package dos

// Bits of a handle's information word.
const (
	infoConsole = 0x80D3
	infoClock   = 0x8088
	infoNUL     = 0x8084
	infoRaw     = 0x0020
	infoClean   = 0x0040 // of a file: it has not been written
)

// ioctl is function 44h.
func (k *kernel) ioctl() error {
	switch byte(k.r.AX) {
	case 0x00, 0x01, 0x06, 0x07:
		f, err := k.handle(k.r.BX)
		if err != nil {
			return err
		}
		k.ioctlHandle(f)
	case 0x08, 0x09, 0x0E, 0x0F:
		return k.ioctlDrive()
	case 0x0A: // nothing is on a network
		k.r.DX = 0
	case 0x0B: // how often to try a file that is shared
	default:
		return k.unknown()
	}
	return nil
}

// ioctlDrive answers for the drive in BL. Programs find which drives exist by its error.
func (k *kernel) ioctlDrive() error {
	const fixedDisk = 1
	switch function := byte(k.r.AX); {
	case !k.hasDrive(byte(k.r.BX)):
		return errDrive
	case function == 0x08:
		k.r.AX = fixedDisk
	case function == 0x09: // it is not on a network
		k.r.DX = 0
	default: // it has only one letter
		k.setAL(0)
	}
	return nil
}

func (k *kernel) ioctlHandle(f *openFile) {
	switch byte(k.r.AX) {
	case 0x00:
		k.r.DX = f.information()
		if f.file != 0 && !f.written {
			k.r.DX |= infoClean
		}
		k.r.AX = k.r.DX
	case 0x01:
		f.raw = k.r.DX&infoRaw != 0
	case 0x06:
		ready := f.console && (len(k.unread) > 0 || k.keyWaiting()) || f.file != 0 && int64(f.position) < k.disk.Entry(f.file).Size
		if k.setAL(0); ready {
			k.setAL(0xFF)
		}
	default:
		k.setAL(0xFF)
	}
}

func (f *openFile) information() uint16 {
	switch {
	case f.file != 0:
		return driveC
	case f.clock:
		return infoClock
	case !f.console:
		return infoNUL
	case f.raw:
		return infoConsole | infoRaw
	}
	return infoConsole
}
